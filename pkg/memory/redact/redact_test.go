package redact

import (
	"strings"
	"testing"
)

// The secrets are made up. Each stands between « and ».
var samples = []string{
	"use «sk-" + "ant-api03-Zx81kQ0mPvT3aLw9RbN2cYd7» here", "«AKIA" + "Z3X81KQ0MPVT3ALW»", "«xoxb-" + "1234567890-aZx81kQ0mPvT3aLw9»",
	"«eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.Zx81kQ0mPvT3aLw9RbN2».", "postgres://shop:«hunter2»@db/shop", "DB_PASSWORD=«swordfish» make",
	`{"api_key": "«f00dfacecafe1234»"}`, "the password is «Tr0ub4dor&3»", "password: «correct-horse»", "pw is fine, password: «root»", "Authorization: Bearer «abc123def456ghi»",
	"curl -u me:«hunter2» localhost", "mysql -p«hunter2» shop", "docker login -u me -p «hunter2»", "--password «root»", "--password «flagship99»", "--token «a1b2c3d4e5f6»", "export AWS_SECRET_ACCESS_KEY=«wJalrXUtnFEMI/K7MDENG/bPxRfiCYZx81kQ0mPv»",
	"«-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU\n-----END OPENSSH PRIVATE KEY-----»\nthanks",
	"«-----BEGIN RSA PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU» and so on",
	"DB_PASSWORD=«Xk(9fLq2!z»", "PASSWORD=«Pa[ss]word»", "DB_PASSWORD=«correct.horse.battery»", "DB_PASSWORD=«{x8Kq2mZ!»", "DB_PASSWORD_PROD=«swordfish»",
	"API_KEY_2=«f00dfacecafe1234»", "PASS=«Tr0ub4dor3»", "admin / pwd: «Tr0ub4dor3»", `{"pass":"«Tr0ub4dor3»"}`, "<password>«swordfish»</password>",
	"/v1?key=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»&q=1", "TOKEN_SHOP=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»", "Cookie: a=b; session=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»",
	"The API key:\n«9f8e7d6c5b4a39281706f5e4d3c2b1a0»", "- name: DB_PASSWORD\n  value: «swordfish»", `os.Setenv("DB_PASSWORD", "«Tr0ub4dor3»")`,
	"CREATE USER bob IDENTIFIED BY '«swordfish»';", "https://«9f8e7d6c5b4a39281706f5e4d3c2b1a0»@example.com/a.git", "the admin password is «swordfish». Go on",
	"password: «correct horse battery»\nuser: me", "Authorization: Basic «bWU6aHVudGVyMg==»",

	"revert 85c7b08cbff5c2e14b9d827fdb725313cf9f4fd3", "session 5b1f0c9e-7a43-4d2e-9c61-0e8d3a7f2b54", "the token is expired, so reset the password first",
	"password: string", "PASSWORD=$DB_PASSWORD", "token := cfg.Token", "pip install sk-learn-intelex-v2", "TestReadCommitted_MissingTokenUsageIsReported",
	"http://localhost:8080/a@b", "the cache key is user42profile",
	"Use Basic JavaScript only", "PARTITION_KEY=customer_id", "the auth 85c7b08cbff5c2e14b9d827fdb725313cf9f4fd3 broke", "--- PASS: TestCart2Totals",
	"the password is wrong.", "The password is base64-encoded", "password = getpass()", `["password", "username"]`, "PWD=/home/user1/shop", "password: must have 8 letters",
	"Rename `password` to `password_hash`", "Fix the login page and run mkdir -p src/login", "Add a --password option", "{credentials: 'same-origin'}",
	"SORT_KEY=createdAt", "single-pass is faster.",
	"PASSWORD_MIN_LENGTH=12", "ssh://git@example.com/a.git", "password:\n  type: string",
}

func TestText(t *testing.T) {
	for _, sample := range samples {
		want := sample
		if before, rest, ok := strings.Cut(sample, "«"); ok {
			_, after, _ := strings.Cut(rest, "»")
			want = before + Mark + after
		}
		if got := Text(strings.NewReplacer("«", "", "»", "").Replace(sample)); got != want {
			t.Errorf("%q gave %q", sample, got)
		}
	}
}

func TestReply(t *testing.T) {
	for _, c := range [][3]string{
		{"What is the database password?", "swordfish", Mark}, {"Which token shall I use?", "try Tr0ub4dor3!", "try " + Mark},
		{"Shall I hash the password?", "please", "please"}, {"What is the password hashed with?", "argon2id", "argon2id"}, {"Which branch?", "release2", "release2"},
		{"I fixed the tokenizer. Shall I go on?", "use python3", "use python3"}, {"Which commit broke the token refresh?", "9fceb02d", "9fceb02d"},
		{"What is the primary key?", "order2", "order2"},
	} {
		if got := Reply(c[0], c[1]); got != c[2] {
			t.Errorf("%q gave %q", c, got)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rest := text
		for piece := range strings.SplitSeq(Text(text), Mark) {
			var found bool
			if _, rest, found = strings.Cut(rest, piece); !found {
				t.Errorf("%q is not from %q", piece, text)
			}
		}
	})
}
