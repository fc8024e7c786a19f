package guard

import (
	"path"
	"slices"
	"strings"

	"hookctl/internal/strs"
)

const systemFolders = `/ /bin /boot /dev /etc /home /lib /lib32 /lib64 /opt /proc /root /sbin /srv /sys /var /var/lib
	/usr /usr/bin /usr/lib /usr/local /usr/sbin /usr/share /Applications /Library /System /Users /Volumes /private`

func removal(c call, _ []call) string {
	var targets []string
	switch {
	case c.is("rm") && c.has("rR", "--recursive"):
		for _, operand := range c.operands() {
			targets = append(targets, expandBraces(operand)...)
		}
	case c.is("find"):
		targets = c.emptiedByFind()
	}
	for _, target := range targets {
		folder := c.resolve(target)
		for strings.HasSuffix(folder, "*") && strings.Trim(path.Base(folder), ".*") == "" {
			folder = path.Dir(folder)
		}
		if slices.Contains(strings.Fields(systemFolders), folder) {
			return "remove everything in " + folder
		}
		if folder != "" && strings.HasPrefix(path.Clean(c.Home)+"/", folder+"/") {
			return "remove your home folder"
		}
	}
	return ""
}

// emptiedByFind are the folders of a find that deletes with no test but depth and type.
func (c call) emptiedByFind() (folders []string) {
	for i := 0; i < len(c.args); i++ {
		takes := func(value string) bool { return i+1 < len(c.args) && c.args[i+1] == value }
		switch arg := c.args[i]; {
		case i == len(folders) && !strings.HasPrefix(arg, "-"):
			folders = append(folders, arg)
		case arg == "-mindepth", arg == "-maxdepth", arg == "-type" && takes("f"):
			i++
		case arg == "-delete", arg == "-exec" && takes("rm"):
			return folders
		case arg != "-depth" && arg != "-xdev":
			return nil
		}
	}
	return nil
}

// expandBraces expands the first list, as in /{etc,usr}.
func expandBraces(word string) (words []string) {
	before, rest, _ := strings.Cut(word, "{")
	list, after, closed := strings.Cut(rest, "}")
	if !closed || !strings.Contains(list, ",") {
		return []string{word}
	}
	for item := range strings.SplitSeq(list, ",") {
		words = append(words, before+item+after)
	}
	return words
}

func diskWrite(c call, _ []call) string {
	targets := slices.Clone(c.writes)
	switch operands := c.operands(); {
	case c.is("diskutil") && len(operands) > 0 && isErasingVerb(operands[0]):
		return "erase a disk"
	case c.overwritesOperands():
		targets = append(targets, operands...)
	case c.is("cp") && len(operands) > 1:
		targets = append(targets, operands[len(operands)-1])
	case c.is("dd"):
		for _, arg := range c.args {
			if target, ok := strings.CutPrefix(arg, "of="); ok {
				targets = append(targets, target)
			}
		}
	}
	for _, target := range targets {
		if disk := c.resolve(target); isDisk(disk) {
			return "overwrite the disk " + disk
		}
	}
	return ""
}

func isErasingVerb(verb string) bool {
	return strs.HasPrefix(strings.ToLower(verb),
		"erasedisk", "erasevolume", "zerodisk", "randomdisk", "secureerase", "partitiondisk", "reformat")
}

func (c call) overwritesOperands() bool {
	switch c.program {
	case "mke2fs", "mkswap", "blkdiscard", "shred", "tee":
		return true
	case "wipefs":
		return c.has("a", "--all")
	case "sgdisk":
		return c.has("zZ", "--zap", "--zap-all")
	case "parted":
		return slices.Contains(c.args, "mklabel")
	case "cryptsetup":
		return slices.Contains(c.args, "luksFormat")
	}
	return strs.HasPrefix(c.program, "mkfs", "newfs")
}

func isDisk(file string) bool {
	name, ok := strings.CutPrefix(file, "/dev/")
	return ok && strs.HasPrefix(name,
		"sd", "hd", "vd", "xvd", "nvme", "mmcblk", "md", "dm-", "mapper/", "disk", "rdisk")
}

func databaseDrop(c call, earlier []call) string {
	const harm = "drop a database"
	clients := []string{
		"dropdb", "mysqladmin", "mariadb-admin", "psql", "mysql", "mariadb", "sqlcmd", "clickhouse-client",
		"cockroach", "mongo", "mongosh",
	}
	if c.is("docker", "docker-compose", "podman", "kubectl") && slices.Contains(c.args, "exec") {
		for _, arg := range c.args {
			if slices.Contains(clients, arg) {
				c.program = arg // The last, since a container may be named after its database.
			}
		}
	}
	switch {
	case c.has("", "--help", "--version"):
		return ""
	case c.is("dropdb"), c.is("mysqladmin", "mariadb-admin") && slices.Contains(c.args, "drop"):
		return harm
	case !c.is(clients...):
		return ""
	}
	texts := append(slices.Clone(c.args), c.input)
	for _, source := range earlier {
		if source.is("echo", "printf", "cat") {
			texts = append(texts, strings.Join(source.operands(), " "), source.input)
		}
	}
	for statement := range strings.SplitSeq(strings.ToLower(strings.Join(texts, ";")), ";") {
		if option, value, ok := strings.Cut(statement, "="); ok && strings.HasPrefix(option, "--") {
			statement = value
		}
		statement = strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimPrefix(statement, "-e"), "-c")), " ")
		// In MySQL a schema is a database.
		dropsSchema := c.is("mysql", "mariadb") && strings.HasPrefix(statement, "drop schema")
		inMongo := strings.Contains(statement, ".dropdatabase(")
		if strings.HasPrefix(statement, "drop database") || dropsSchema || inMongo {
			return harm
		}
	}
	return ""
}
