package redact

import (
	"encoding/base64"
	"strings"

	"hookctl/internal/strs"
)

// afterScheme finds the credentials of an Authorization header.
func afterScheme(text string, word span) span {
	name := word.of(text)
	if name != "Basic" && !strings.EqualFold(name, "bearer") {
		return span{}
	}
	from := skip(text, word.to, isBlank)
	to := skip(text, from, func(c byte) bool { return isBase64(c) || strings.IndexByte("=.~", c) >= 0 })
	value := strings.TrimRight(text[from:to], ".")
	if from == word.to || len(value) < 8 {
		return span{}
	}
	if isWord := len(value) < 24 && !contains(value, strs.IsDigit) && !contains(value[1:], isUpper); isWord {
		return span{}
	}
	if name == "Basic" {
		login, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
		if !strings.Contains(string(login), ":") {
			return span{}
		}
	}
	return span{from, from + len(value)}
}

// passwordFlags lists for a short flag the commands in which a password follows it.
var passwordFlags = []struct {
	flag     string
	commands []string
}{
	{"-p", []string{"docker login ", "podman login ", "registry login ", "az login ", "oc login ", "cf login "}},
	{"-p", []string{"mongo", "cqlsh", "cypher-shell", "rdesktop", "useradd", "usermod"}},
	{"-P", []string{"sqlcmd", "bcp ", "mosquitto_", "ipmitool", "zip ", "security import"}},
	{"-N", []string{"ssh-keygen"}},
	{"-k", []string{"openssl enc"}},
	{"-w", []string{"add-generic-password", "add-internet-password"}},
	{"-a", []string{"redis-cli"}},
	{"-w", []string{"ldap"}},
}

// afterFlag finds the passwords of `curl -u user:password`, `mysql -ppassword` and their like.
func afterFlag(text string, word span) span {
	if strings.HasSuffix(text[:word.from], " -#") { // Curl's progress bar starts a cluster.
		word.from -= len("-#")
	}
	flag := word.of(text)
	isOtherLongFlag := strings.HasPrefix(flag, "--") && !strs.HasSuffix(flag, "-user", "--auth")
	if flag[0] != '-' || len(flag) < 2 || isOtherLongFlag {
		return span{}
	}
	command := commandBefore(text, word.from)
	next, _ := valueAt(text, skip(text, word.to, func(c byte) bool { return isBlank(c) || c == '=' }))
	var value span
	switch login := loginAfter(text, word, command); {
	case login > 0:
		value, _ = valueAt(text, login)
		value = secretOfLogin(text, value, loginSeparator(command))
	case strings.HasPrefix(flag, "-p") && strs.Contains(command, "mysql", "mariadb", "7z ", "7za ", "rar "),
		len(flag) > len("-p") && strings.HasPrefix(flag, "-p") && takesPassword(command, "-p"):
		value, _ = valueAt(text, word.from+len("-p"))
	case takesPassword(command, flag), strings.EqualFold(flag, "-p") && followsUser(command, next.of(text)):
		value = next
	}
	if isPlaceholder(value.of(text)) {
		return span{}
	}
	return value
}

// secretOfLogin is the password of user:password. Some services take a key as the user, and no password.
func secretOfLogin(text string, login span, separators string) span {
	switch end := strings.IndexAny(login.of(text), separators); {
	case end >= 0:
		password := span{login.from + end + 1, login.to}
		if password.from == password.to { // It may have quotes of its own.
			password, _ = valueAt(text, password.from)
		}
		return password
	case strs.HasPrefix(text[login.to:], `:'`, `:"`):
		password, _ := valueAt(text, login.to+len(":"))
		return password
	case strings.HasPrefix(text[login.to:], ":") && isMixed(login.of(text)):
		return login
	}
	return span{}
}

// loginSeparator is what a command wants between a user and a password.
func loginSeparator(command string) string {
	switch {
	case isSamba(command):
		return "%"
	case strings.Contains(command, "lftp "):
		return ","
	}
	return ":"
}

func isSamba(command string) bool {
	return strs.Contains(command, "smb", "samba", "rpcclient", "winexe", "net rpc", "net ads")
}

// commandBefore is the nearby part of a shell command up to an offset, with the lines that it continues.
func commandBefore(text string, at int) string {
	command := strings.ReplaceAll(text[max(0, at-maxLookAhead):at], "\\\n", " ")
	for _, separator := range [...]string{"\n", "| ", "; ", "&&"} {
		if i := strings.LastIndex(command, separator); i >= 0 {
			command = command[i+len(separator):]
		}
	}
	return command
}

// loginAfter returns the offset of the user:password that a flag introduces, or 0.
func loginAfter(text string, word span, command string) int {
	flag := word.of(text)
	next := skip(text, word.to, func(c byte) bool { return isBlank(c) || c == '=' })
	switch {
	case flag == "--auth", flag == "-a" && strs.HasPrefix(strings.TrimLeft(command, " `$"), "http ", "https ", "xh "):
		return next
	case !strs.Contains(command, "curl", "lftp ") && !isSamba(command):
		return 0
	case flag == "--user" || flag == "--proxy-user":
		return next
	}
	// Short flags may be joined, as in -su, and the value may follow with no space. These take a value themselves.
	const valued = "AbcCdDeEFHKmoPQrtTwxXyYzuU-"
	at := skip(text, word.from+1, func(c byte) bool { return !isSpace(c) && strings.IndexByte(valued, c) < 0 })
	switch {
	case at >= word.to || text[at] != 'u' && text[at] != 'U':
		return 0
	case at+1 == word.to:
		return next
	}
	return at + 1
}

func takesPassword(command, flag string) bool {
	for _, known := range passwordFlags {
		if flag == known.flag && strs.Contains(command, known.commands...) {
			return true
		}
	}
	return flag == "-p" && strings.HasSuffix(command, "sshpass ")
}

// followsUser tells the password in `anything -u bob -p hunter2` from a port or a path.
func followsUser(command, value string) bool {
	isPortOrPath := !contains(value, strs.IsLetter) || strings.ContainsAny(value, ":/")
	return isUnusual(value) && !isPortOrPath && strs.Contains(command, " -u ", " -U ", " --user")
}

// pipedIn finds the password in `echo password | sudo -S ...`.
func pipedIn(text string, word span) span {
	if name := word.of(text); name != "echo" && name != "printf" {
		return span{}
	}
	at := skip(text, word.to, isBlank)
	for _, option := range [...]string{"-n ", "-e ", `'%s' `, `"%s" `, `'%s\n' `, `"%s\n" `} {
		at = len(text) - len(strings.TrimPrefix(text[at:], option))
	}
	value, _ := valueAt(text, at)
	rest, _, _ := strings.Cut(near(text, value.to)[value.to:], "\n")
	reader, isPiped := strings.CutPrefix(strings.TrimLeft(rest, `"' `), "|")
	readsPassword := strs.Contains(reader, "sudo -S", "--password-stdin", "chpasswd", "--with-token", "passwd --stdin")
	if !isPiped || !readsPassword || isPlaceholder(value.of(text)) {
		return span{}
	}
	return value
}

// inSQL finds the password in IDENTIFIED BY 'password' and WITH PASSWORD 'password'.
func inSQL(text string, word span) span {
	var keywords []string
	switch name := word.of(text); {
	case strings.EqualFold(name, "by"):
		keywords = []string{"identified "}
	case strings.EqualFold(name, "password"):
		keywords = []string{"create user ", "alter user ", "create role ", "alter role "}
	default:
		return span{}
	}
	value, quoted := valueAt(text, skip(text, word.to, isBlank))
	inStatement := strs.Contains(strings.ToLower(lineBefore(text, word.from)), keywords...)
	if !quoted || !inStatement || isPlaceholder(value.of(text)) {
		return span{}
	}
	return value
}
