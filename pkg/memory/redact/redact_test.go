package redact

import (
	"strings"
	"testing"
)

// The secrets are made up. Each stands between « and ».
var samples = []string{
	"use «sk-" + "ant-api03-Zx81kQ0mPvT3aLw9RbN2cYd7» here", "«AKIA" + "Z3X81KQ0MPVT3ALW»",
	"«xoxb-" + "1234567890-aZx81kQ0mPvT3aLw9»", "«eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.Zx81kQ0mPvT3aLw9RbN2».",
	"postgres://shop:«hunter2»@db/shop", "DB_PASSWORD=«swordfish» make", `{"api_key": "«f00dfacecafe1234»"}`,
	"the password is «Tr0ub4dor&3»", "password: «correct-horse»", "pw is fine, password: «root»",
	"Authorization: Bearer «abc123def456ghi»", "curl -u me:«hunter2» localhost", "mysql -p«hunter2» shop",
	"docker login -u me -p «hunter2»", "--password «root»", "--password «flagship99»", "--token «a1b2c3d4e5f6»",
	"export AWS_SECRET_ACCESS_KEY=«wJalrXUtnFEMI/K7MDENG/bPxRfiCYZx81kQ0mPv»",
	"«-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU\n-----END OPENSSH PRIVATE KEY-----»\nthanks",
	"«-----BEGIN RSA PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU» and so on", "DB_PASSWORD=«Xk(9fLq2!z»",
	"PASSWORD=«Pa[ss]word»", "DB_PASSWORD=«correct.horse.battery»", "DB_PASSWORD=«{x8Kq2mZ!»",
	"DB_PASSWORD_PROD=«swordfish»", "API_KEY_2=«f00dfacecafe1234»", "PASS=«Tr0ub4dor3»", "admin / pwd: «Tr0ub4dor3»",
	`{"pass":"«Tr0ub4dor3»"}`, "<password>«swordfish»</password>", "/v1?key=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»&q=1",
	"TOKEN_SHOP=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»", "Cookie: a=b; session=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»",
	"The API key:\n«9f8e7d6c5b4a39281706f5e4d3c2b1a0»", "- name: DB_PASSWORD\n  value: «swordfish»",
	`os.Setenv("DB_PASSWORD", "«Tr0ub4dor3»")`, "CREATE USER bob IDENTIFIED BY '«swordfish»';",
	"https://«9f8e7d6c5b4a39281706f5e4d3c2b1a0»@example.com/a.git", "the admin password is «swordfish». Go on",
	"password: «correct horse battery»\nuser: me", "Authorization: Basic «bWU6aHVudGVyMg==»",
	"password for root: «swordfish»", "The password for root: «hunter2» and then deploy",
	"[sudo] password for bob: «swordfish»", "Password (prod): «swordfish»",
	"Password for 'https://me@example.com': «hunter2»", "the password on staging is «swordfish».",
	"token for the CI bot = «a1b2c3d4e5f6»", "password to the vault: «Tr0ub4dor3»",
	"set the password to «hunter2» as it is weak", "password for root:\n«Tr0ub4dor3»", "DBPASS=«swordfish»",
	"dbPass: '«swordfish»'", "ROOTPW=«toor» ./setup", "MYSQLPWD=«hunter2»", "PASS=«swordfish»",
	"the pw is «hunter2» now", "openssl rsa -passin pass:«hunter2»", `{"name":"DB_PASSWORD","value":"«swordfish»"}`,
	"{\n \"key\": \"API_TOKEN\",\n \"type\": \"secret\",\n \"value\": \"«abcdefghij»\"\n}",
	`{\"name\":\"DBPASS\",\"value\":\"«swordfish»\"}`, `{"value": "«swordfish»", "name": "DB_PASSWORD"}`,
	`<add key="DbPassword" value="«swordfish»"/>`, "<name>db.password</name><value>«swordfish»</value>",
	"ParameterKey=DBPassword,ParameterValue=«swordfish»",
	"aws ssm put-parameter --name DB_PASSWORD --value «swordfish»", "name = \"DB_PASSWORD\"\nvalue = \"«swordfish»\"",
	`[{"name":"HOST","value":"db1.example"},{"name":"DB_PASSWORD","value":"«swordfish»"}]`,
	"curl -su admin:«swordfish» localhost", "curl -fsSLuadmin:«swordfish» x", "curl --user=admin:«swordfish» x",
	"curl 'http://x?a=1&b=2' \\\n  -u 'admin:«sword fish»'", "http -a admin:«swordfish» :8080",
	"tool -u bob -p «hunter2»", "sqlcmd -S db -P «swordfish»", "echo '«swordfish»' | sudo -S true",
	"STRIPE_KEY=«9f8e-7d6c5b4a-3928»", "SHOP_KEY=«my_secret_2024»", "JWT_KEY=«blue_horse_2024»",
	"use «1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms»",
	"SHOP_KEY=«qzx7-kbw3-a1-vtr9»", "credentials: bob / «hunter2»", "the login is bob@example.com:«hunter2»",
	"DB_PASSWORD_ROOT=«swordfish»", "CARD_PIN=«4829»", "db.pass=«swordfish»", "client_secret: «hunter2»",
	`{"Name":"/prod/password","Type":"SecureString","Value":"«swordfish»"}`, "curl -u «ab12cd34»: x",
	"| password | «hunter2» |", "**Password for root:** «swordfish»", "password → «hunter2»", "my password's «hunter2»",
	"密码是«hunter2»，请登录", "Das Passwort ist «hunter2».", "use «hunter2» as the password",
	"ALTER USER bob WITH PASSWORD '«swordfish»';", "htpasswd -b .htpasswd bob «swordfish»",
	"htpasswd -nbB -C 10 bob '«sword fish»' | tee x", "run `htpasswd -cb /etc/users bob «swordfish»` now",
	"mosquitto_passwd -b users bob «swordfish»; ls", "rabbitmqctl add_user bob «swordfish»",
	"smbclient //nas/a -U bob%«swordfish»", `rpcclient --user='SHOP\bob%«swordfish»' nas`, "lftp -u bob,«swordfish» x",
	"curl -4sOJu admin:«swordfish» x", "curl -XPOST -kRu admin:«swordfish» x", "curl -u admin:'«sword fish»' x",
	"sshpass -p«swordfish» ssh x", "7z x -p«swordfish» a.7z", "unzip -P «swordfish» a.zip",
	"ssh-keygen -N '«swordfish»' -f id", "echo -n «swordfish» | docker login --password-stdin",
	`printf '%s\n' '«swordfish»' | sudo -S true`, "curl -#u admin:«swordfish» x", "docker login -p«swordfish» -u bob",
	"keytool -storepass «swordfish» -list", "sqlplus scott/«swordfish»@orcl", "xfreerdp /u:bob /p:«swordfish» /v:h",
	`ConvertTo-SecureString "«swordfish»" -AsPlainText`, "requirepass «swordfish»", `psk="«sword fish»"`,
	"get(url, auth=('bob', '«swordfish»'))", "machine h login bob password «swordfish»",
	"define('DB_PASSWORD', '«swordfish»');", "New-User -Password «swordfish»",

	"sqlplus / as sysdba", "auth=(user, secret)", "step p:2 of the password reset",
	"htpasswd -c .htpasswd bob", "htpasswd is the tool for this", "htpasswd -b users bob $PW", "curl -Xput a:b",
	"add_user bob admin", "smbclient //nas/a -U bob", "ssh-keygen -N '' -f id",
	"revert 85c7b08cbff5c2e14b9d827fdb725313cf9f4fd3", "session 5b1f0c9e-7a43-4d2e-9c61-0e8d3a7f2b54",
	"the token is expired, so reset the password first", "password: string", "PASSWORD=$DB_PASSWORD",
	"token := cfg.Token", "pip install sk-learn-intelex-v2", "TestReadCommitted_MissingTokenUsageIsReported",
	"http://localhost:8080/a@b", "the cache key is user42profile", "Use Basic JavaScript only",
	"PARTITION_KEY=customer_id", "the auth 85c7b08cbff5c2e14b9d827fdb725313cf9f4fd3 broke",
	"--- PASS: TestCart2Totals", "the password is wrong.", "The password is base64-encoded", "password = getpass()",
	`["password", "username"]`, "PWD=/home/user1/shop", "password: must have 8 letters",
	"Rename `password` to `password_hash`", "Fix the login page and run mkdir -p src/login", "Add a --password option",
	"{credentials: 'same-origin'}", "SORT_KEY=createdAt", "single-pass is faster.", "PASSWORD_MIN_LENGTH=12",
	"ssh://git@example.com/a.git", "password:\n  type: string",
	"- name: HOST\n  value: db1\n- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db",
	"PARTITION_KEY=customer_id_2024", "CACHE_KEY=user:42:cart-v2", "S3_KEY=reports/2024/q1.csv",
	"the doc is 1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms", "SHEET_ID=1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms",
	"CACHE_BYPASS=always", "PASS=0 FAIL=0", "OLDPWD=/home/user1", "Add a password for the admin page: it must be long",
	"Ask for the password in two cases: signing", "docker run -u 1000:1000 -p 8080:80 web", "psql -U shop -p 543210",
	"curl -su admin:$PASSWORD x", "echo hello1 | sort", `{"name":"PASSWORD_MIN_LENGTH","value":"12"}`,
	"the password value is checked",
	`{"value": "swordfish1", "name": "FISH"}`, `{"value": "short", "name": "API_TOKEN"}`,
	"MAPPING_KEY=customer_id_2024", "DB_PASSWORD_FILE=secrets", "docker login registry.example:5000",
	"login https://example.com:8443/a1", "the password - which is old - must go",
}

// split gives a sample as it is typed, and as it should come out.
func split(sample string) (text, want string) {
	before, rest, hasSecret := strings.Cut(sample, "«")
	if !hasSecret {
		return sample, sample
	}
	secret, after, _ := strings.Cut(rest, "»")
	return before + secret + after, before + Mark + after
}

func TestText(t *testing.T) {
	for _, sample := range samples {
		if text, want := split(sample); Text(text) != want || Text(want) != want {
			t.Errorf("%q gave %q, and a second pass %q", sample, Text(text), Text(want))
		}
	}
}

func TestReply(t *testing.T) {
	for _, c := range [][2]string{
		{"What is the database password?", "«swordfish»"}, {"Which token shall I use?", "try «Tr0ub4dor3!»"},
		{"Which password?", "«butterfly»"}, {"Password for root?", "it's «toor», then go on"},
		{"Done. I need the DB_PASSWORD to go on.", "«swordfish»\nand be quick"}, {"Admin password:", "`«1234»`"},
		{"What password do you use on staging?", "bob\n«p@ssword»"}, {"Do you have the API key?", "yes, «ab12cd34»."},
		{"What is the passphrase for the key?", "«correct horse battery», then deploy"},

		{"Shall I hash the password?", "certainly"}, {"What is the password hashed with?", "argon2id"},
		{"OTP: `581546`", "hmmm, no"}, {"Which branch?", "release2"},
		{"I fixed the tokenizer. Shall I go on?", "use python3"},
		{"Which commit broke the token refresh?", "9fceb02d"}, {"What is the primary key?", "order2"},
		{"Which password?", "look in the settings file"}, {"Which password?", "skip"}, {"Which token?", "$CI_TOKEN"},
	} {
		if reply, want := split(c[1]); Reply(c[0], reply) != want {
			t.Errorf("%q gave %q", c, Reply(c[0], reply))
		}
	}
}

func TestNoteKeepsAnIDButNoSecret(t *testing.T) {
	const random = "1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms"
	for _, sample := range []string{
		"The spec is at " + random, "Log in with the key from Ann, «" + random + "»", "pw=«hunter2»",
	} {
		if note, want := split(sample); Note(note) != want {
			t.Errorf("%q gave %q", sample, Note(note))
		}
	}
}

func FuzzText(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Reply(text, text)
		rest := text
		for piece := range strings.SplitSeq(Text(text), Mark) {
			var found bool
			if _, rest, found = strings.Cut(rest, piece); !found {
				t.Errorf("%q is not from %q", piece, text)
			}
		}
	})
}
