package guard

import (
	"path"
	"slices"
	"strings"

	"hookctl/internal/strs"
)

func reverseShell(c call, earlier []call) string {
	shellIntoSocket := c.isSocketTool() && slices.ContainsFunc(earlier, call.obeysInput)
	socketIntoShell := c.obeysInput() && slices.ContainsFunc(earlier, call.isSocketTool)
	if shellIntoSocket || socketIntoShell || c.servesShell() {
		return "open a reverse shell"
	}
	return ""
}

// servesShell reports a call that by itself joins a shell to a socket.
func (c call) servesShell() bool {
	text := strings.ToLower(strings.Join(c.args, " "))
	switch {
	case c.isShell():
		isSocket := func(target string) bool { return strs.HasPrefix(target, "/dev/tcp/", "/dev/udp/") }
		return c.shellScript() == "" && slices.ContainsFunc(slices.Concat(c.reads, c.writes), isSocket)
	case c.is("nc", "ncat", "netcat"):
		return c.has("ec", "--exec", "--sh-exec") && slices.ContainsFunc(c.args, namesShell)
	case c.is("socat"):
		runsShell := strs.Contains(text, "exec:", "system:") && slices.ContainsFunc(c.args, namesShell)
		return runsShell && strs.Contains(text, "tcp", "udp", "ssl")
	case strs.HasPrefix(c.program, "python", "perl", "ruby", "php"):
		return strings.Contains(text, "sock") && strs.Contains(text, "pty.spawn(", "sh -i", `sh","-i`, "sh','-i")
	}
	return false
}

func namesShell(arg string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(arg, func(c rune) bool { return strings.ContainsRune(` :,='"`, c) }),
		func(word string) bool { return call{program: path.Base(word)}.isShell() })
}

func (c call) isSocketTool() bool { return c.is("nc", "ncat", "netcat", "socat", "telnet") }

func (c call) obeysInput() bool { return c.isShell() && len(c.operands()) == 0 }

func credentialUpload(c call, earlier []call) string {
	var sent []string
	switch {
	case c.is("curl", "wget"):
		sent = append(c.uploads(), printedFiles(c.embedded)...)
	case c.is("scp", "rsync"):
		operands := c.withoutKey().operands()
		if last := len(operands) - 1; last > 0 && strings.Contains(operands[last], ":") {
			sent = operands[:last]
		}
	case c.isSocketTool(), c.is("ssh"):
		sent = []string{"-"}
	}
	if slices.Contains(sent, "-") {
		sent = slices.Concat(sent, c.reads, printedFiles(earlier))
	}
	if i := slices.IndexFunc(sent, c.isCredential); i >= 0 {
		return "upload the credentials in " + sent[i]
	}
	return ""
}

func printedFiles(calls []call) (files []string) {
	for _, c := range calls {
		if c.is("cat", "base64", "tar", "zip", "gzip", "xxd") {
			files = append(append(files, c.operands()...), c.reads...)
		}
	}
	return files
}

// uploads are the files that curl or wget sends; "-" is stdin.
func (c call) uploads() (files []string) {
	for i, arg := range c.args {
		option, value, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(c.args) {
			value = c.args[i+1]
		}
		if slices.Contains([]string{"-T", "--upload-file", "--post-file", "--body-file"}, option) {
			files = append(files, value)
		}
		before, file, hasAt := strings.Cut(arg, "@")
		startsValue := before == "" || before == "-d" || strings.HasSuffix(before, "=")
		if hasAt && startsValue {
			files = append(files, file)
		}
	}
	return files
}

// withoutKey leaves out the options with which scp and rsync log in.
func (c call) withoutKey() call {
	var args []string
	for i := 0; i < len(c.args); i++ {
		if slices.Contains([]string{"-i", "-e", "-o", "-F", "--exclude"}, c.args[i]) {
			i++
		} else {
			args = append(args, c.args[i])
		}
	}
	return call{args: args}
}

func (p Place) isCredential(name string) bool {
	if path.Base(name) == ".npmrc" { // A project's own mostly holds settings.
		return p.resolve(name) == path.Join(p.Home, ".npmrc")
	}
	name = "/" + strings.TrimRight(name, "/*")
	if path.Base(path.Dir(name)) == ".ssh" && strings.HasPrefix(path.Base(name), "id_") {
		return path.Ext(name) != ".pub"
	}
	const files = "/.ssh /.aws /.aws/credentials /.gnupg /.netrc /.git-credentials /.pypirc /.kube/config " +
		"/.docker/config.json /.config/gh/hosts.yml /.config/gcloud /.credentials.json /etc/shadow"
	return slices.ContainsFunc(strings.Fields(files), func(file string) bool { return strings.HasSuffix(name, file) })
}
