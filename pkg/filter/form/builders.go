package form

// builders are the forms of compilers, installers, version control and task runners.
var builders = [...]Form{
	{" {Compiling|Checking|Fresh|Downloaded|Documenting} {word} v{n}.{word}", Cargo, 0, Step, Alone},
	{" {Compiling|Checking|Fresh|Documenting} {word} v{n}.{word} ({word})", Cargo, 0, Step, Alone},
	{" {Packaging|Verifying} {word} v{n}.{word} ({word})", Cargo, 0, Step, Alone},
	{" Downloading crates ...", Cargo, 0, Step, Alone},
	{" Updating crates.io index", Cargo, 0, Step, Alone},
	{" Blocking waiting for file lock on {package cache|build directory|artifact directory}", Cargo, 0, Step, Alone},
	{" Packaged {n} files, {size} ({size} compressed)", Cargo, 0, Step, Alone},
	{" Uploading {word} v{n}.{word} ({word})", Cargo, 0, Step, Alone},
	{"note: waiting for {word} v{word} to be available at registry `{word}`", Cargo, 0, Step, Alone},
	{"help: you may press ctrl-c to skip waiting; the crate should be available shortly", Cargo, 0, Remark, Alone},
	{"all doctests ran in {time}; merged doctests compilation took {time}", Cargo, 0, Remark, Alone},
	// The tests that follow show that their build finished.
	{" Finished `test` profile {text} target(s) in {time}", Cargo, 0, Step, Alone},
	{" Finished {text} target(s) in {time}", Cargo, 0, 0, Alone},
	{" = help: for further information visit https://rust-lang.github.io/{word}", Cargo, 0, Remark, Alone},
	{"For more information about {this|an} error, try `rustc --explain {word}`.", Cargo, 0, Remark, Alone},

	{"go: downloading {word} v{word}", GoBuild, 0, Step, Alone},
	{"go: finding module for package {word}", GoBuild, 0, Step, Alone},

	// Make, Ninja, CMake and Autoconf
	{"{gcc|g++|cc|c++|clang|clang++} {text} -c {word} -o {word}", Make, 0, Step, Alone},
	{"{gcc|g++|cc|c++|clang|clang++} {text} -c -o {word} {word}", Make, 0, Step, Alone},
	{"{gcc|g++|cc|c++|clang|clang++} {text} -o {word} -c {word}", Make, 0, Step, Alone},
	{"{gcc|g++|cc|c++|clang|clang++} -c {word} -o {word}", Make, 0, Step, Alone},
	{" {CC|CXX}{_}{word}.{o|lo}", Make, 0, Step, Alone},
	{
		"[{  | |}{n}%] {Building|Linking} {C|CXX} {object|executable|static library|shared library} {word}",
		Make, 0, Step, Alone,
	},
	{"[{  | |}{n}%] Built target {word}", Make, 0, Step, Alone},
	{
		"[{n}/{n}] {Building|Compiling|Linking} {C|CXX|C++} {object|executable|static library|shared " +
			"library} {word}",
		Make, 0, Step, Alone,
	},
	{"[{n}/{n}] {Compiling|Emitting module} {word}", Make, 0, Step, Alone},
	{"[{n}/{n}] Compiling {word} {word}.swift", Make, 0, Step, Alone},
	{"-- Detecting {C|CXX} {compiler ABI info|compile features}{| - done}", Make, 0, Step, Alone},
	{"-- Looking for {word}{| - found}", Make, 0, Step, Alone},
	{"-- Performing Test {word}{| - Success}", Make, 0, Step, Alone},
	{"-- Up-to-date: {word}", Make, 0, Step, Alone},
	{"config.status: creating {word}", Make, 0, 0, Alone},
	{"checking for gcc... {word}", Make, 0, 0, Alone},
	{"checking {text}... {|(cached) }yes", Make, 0, Step, Seen},
	{"{n} warning{s|} generated.", Make, 0, Remark, Alone},

	{
		"{CodeSign|CompileC|CompileSwift|SwiftCompile|SwiftDriver|SwiftEmitModule|" +
			"SwiftMergeGeneratedHeaders|Ld|Copy|CpResource|ProcessInfoPlistFile|ProcessProductPackaging|" +
			"RegisterWithLaunchServices|RegisterExecutionPolicyException|Validate|Touch|MkDir|" +
			"WriteAuxiliaryFile|ExtractAppIntentsMetadata|CompileAssetCatalog}{text} (in target '{text}' " +
			"from project '{text}')",
		Xcode, 0, Step, Alone,
	},
	{
		"{n}-{n}-{n} {word} xcodebuild[{word}] [MT] IDETestOperationsObserverDebug: {num} {sec,|elapsed} {text}",
		Xcode, 0, Remark, Alone,
	},
	{" cd /{word}", Xcode, 0, Remark, Seen},
	{" builtin-{word} {-|/}{text}", Xcode, 0, Remark, Seen},
	{" /usr/bin/{codesign|touch} -{text}", Xcode, 0, Remark, Seen},
	{" /Applications/Xcode{word}/usr/bin/{word} -{text}", Xcode, 0, Remark, Alone},
	{" /System/Library/Frameworks/{word}/lsregister -{text}", Xcode, 0, Remark, Alone},
	{` Signing Identity:{_}"Sign to Run Locally"`, Xcode, 0, Remark, Seen},

	// Gradle and Maven. A test task that did nothing is a result.
	{"> Task {word}est {word}", Gradle, 0, 0, Alone},
	{"> Task :{word}{| UP-TO-DATE| NO-SOURCE| FROM-CACHE}", Gradle, 0, Step, Alone},
	{"> Run with --{stacktrace|info|scan} {option|or|to} {text}.", Gradle, 0, Remark, Alone},
	{"> Get more help at https://help.gradle.org{.|}", Gradle, 0, Remark, Alone},
	{"Consider enabling configuration cache to speed up this build: {word}", Gradle, 0, Remark, Alone},
	{"[Incubating] Problems report is available at: {word}", Gradle, 0, Remark, Alone},
	{"Downloading from {word}: http{word}", Gradle, 0, Step, Alone},
	{"Downloaded from {word}: http{word} ({size} at {size}/s)", Gradle, 0, Step, Alone},
	{"Progress ({n}): {num}{/| }{word}{| kB| MB}", Gradle, 0, Step, Alone},

	{"{Reading package lists|Building dependency tree|Reading state information}...{| Done}", Apt, 0, Remark, Alone},
	{"Get:{n} {word}:{text} [{size}]", Apt, 0, Step, Alone},
	{"Hit:{n} {word}:{text} {InRelease|Release}", Apt, 0, Step, Alone},
	{"Selecting previously unselected package {word}.", Apt, 0, Step, Alone},
	{"Preparing to unpack .../{word}.deb ...", Apt, 0, Step, Alone},
	{"{Unpacking|Setting up|Processing triggers for} {word} ({n}{word}) ...", Apt, 0, Step, Alone},
	{"Unpacking {word} ({word}) over ({word}) ...", Apt, 0, Step, Alone},
	{"(Reading database ... {n} files and directories currently installed.)", Apt, 0, Step, Alone},

	{"Collecting {word}", Pip, 0, Step, Seen},
	{"Collecting {word} (from {text})", Pip, 0, Step, Alone},
	{"Requirement already satisfied: {word} in {text} ({n}{word})", Pip, 0, Step, Alone},
	{"{Downloading|Using cached} {word}.{whl|whl.metadata} ({size})", Pip, 0, Step, Alone},
	{"{Downloading|Using cached} {word}.tar.gz ({size})", Pip, 0, Step, Seen},
	{" ━{word} {num}/{size} {size}/s {eta |}{n}:{n}:{n}", Pip, 0, Step, Alone},
	{
		" {Installing build dependencies|Getting requirements to build wheel|Preparing metadata " +
			"(pyproject.toml)}{: started|: finished with status 'done'| ... done}",
		Pip, 0, Step, Alone,
	},

	{"{Downloading|Downloaded} {word} ({num}{KiB|MiB})", Pip, 0, Step, Seen}, // uv
	{"{Resolved|Prepared} {n} package{s|} in {time}", Pip, 0, Step, Alone},
	{"mise {word}@{word}{_}[{n}/{n}] install", Pip, 0, Step, Alone},
	{"mise {word}@{word}{_}[{n}/{n}] {download|checksum|extract|verify} {word}", Pip, 0, Step, Alone},

	{"Progress: resolved {n}, reused {n}, downloaded {n}, added {n}", Node, 0, Remark, Alone},
	{
		"npm http fetch GET {200|304} {word} {time}{| (cache hit)| (cache miss)| (cache revalidated)}",
		Node, 0, Step, Alone,
	},
	{"Generating static pages {text}({n}/{n}){| ...}", Node, 0, Step, Alone},

	{
		"{hex}: {Pulling fs layer|Waiting|Verifying Checksum|Download complete|Pull complete|Already " +
			"exists|Preparing|Pushed|Layer already exists}",
		Docker, 0, Step, Alone,
	},
	{"#{n} sha256:{hex} {size} / {size}{| }{time}{| done}", Docker, 0, Remark, Alone},
	{"#{n} sha256:{hex} {size} / {size}{| done}", Docker, 0, Remark, Alone},
	{"#{n} extracting sha256:{hex}{| done}", Docker, 0, Remark, Alone},
	{"#{n} extracting sha256:{hex} {time}{| done}", Docker, 0, Remark, Alone},
	{"#{n} transferring {context|dockerfile}: {size}{| done}", Docker, 0, Remark, Alone},
	{"#{n} transferring {context|dockerfile}: {size} {time}{| done}", Docker, 0, Remark, Alone},
	{"#{n} DONE {time}", Docker, 0, Remark, Alone},
	{"#{n} CACHED", Docker, 0, Pass, Alone},
	{"#{n} [{text}] {RUN|COPY|ADD|WORKDIR} {text}", Docker, 0, BeforePass, Seen},

	{` (use "git {add|add/rm} <file>..." to {update|include in} what will be committed)`, Git, 0, Remark, Alone},
	{` (use "git restore <file>..." to discard changes in working directory)`, Git, 0, Remark, Alone},
	{` (use "git restore --staged <file>..." to unstage)`, Git, 0, Remark, Alone},
	{` (use "git push" to publish your local commits)`, Git, 0, Remark, Alone},
	{"{remote: Enumerating|Enumerating} objects: {n}, done.", Git, 0, Remark, Alone},
	{
		"{remote: Counting|remote: Compressing|Counting|Compressing} objects: 100% ({n}/{n}), done.",
		Git, 0, Remark, Alone,
	},
	{"{Receiving|Writing|Unpacking} objects: 100% ({n}/{n}), {size} | {size}/s, done.", Git, 0, Remark, Alone},
	{"{remote: Resolving|Resolving} deltas: 100% ({n}/{n}), done.", Git, 0, Remark, Alone},
	{"You are in 'detached HEAD' state. You can look around, make experimental", Git, 0, Remark, Alone},
	{"changes and commit them, and you can discard any commits you make in this", Git, 0, Remark, Alone},
	{"state without impacting any branches by switching back to a branch.", Git, 0, Remark, Alone},
	{"If you want to create a new branch to retain commits you create, you may", Git, 0, Remark, Alone},
	{"do so (now or later) by using -c with the switch command. Example:", Git, 0, Remark, Alone},
	{" git switch -c <new-branch-name>", Git, 0, Remark, Alone},
	{"Or undo this operation with:", Git, 0, Remark, Seen},
	{" git switch -", Git, 0, Remark, Seen},
	{"Turn off this advice by setting config variable advice.detachedHead to false", Git, 0, Remark, Alone},
	{"Delta compression using up to {n} threads", Git, 0, Remark, Alone},

	// pre-commit, lint-staged and hk
	{"{text}...{dots}Passed", GitHooks, 0, Pass, Alone},
	{"{text}.(no files to check)Skipped", GitHooks, 0, Remark, Alone},
	{"[STARTED] Running tasks for staged files...", GitHooks, 0, Step, Alone},
	{"[COMPLETED] Cleaning up temporary files...", GitHooks, Ends, Step, Alone},
	{"[{STARTED|COMPLETED}] {text}", GitHooks, 0, Step, Seen},
	{"[SKIPPED] {text} — no files", GitHooks, 0, Step, Seen},
	{
		"{✔ files|files} - {Fetching git status|Fetching staged files|Fetching unstaged files|Fetching " +
			"modified files|Fetching all files in repo|Running git stash|Removing unstaged changes|Stashed " +
			"unstaged changes|No unstaged changes to stash}{| (1 file)}",
		GitHooks, 0, Step, Alone,
	},
	{"{✔ files|files} - {Fetching|Running|Removing|Stashed|No unstaged} {text} ({n} files)", GitHooks, 0, Step, Alone},
	{"{❯|✔} {word}", GitHooks, 0, Step, Seen},
	{"{✔ stash|stash} – Restoring unstaged changes ({word})", GitHooks, 0, Step, Seen},
	{" {word} – {n} file{s|} – {text}", GitHooks, 0, Step, Seen},

	// mise and Turborepo. Only a line with a task's tag before it is taken for theirs.
	{"$ {text}", Tasks, 0, Step, Seen},
	{"> {word}@{word} {word} /{word}", Tasks, 0, Remark, Alone},
	{"Finished in {time}", Tasks, 0, Remark, Alone},
	{"cache {miss, executing|bypass, force executing|hit, replaying logs} {hex}", Tasks, 0, Step, Alone},

	// The set-up and clean-up of a GitHub Actions job
	{"Current runner version: '{word}'", Actions, 0, Remark, Alone},
	{
		"##[group]{Runner Image Provisioner|Runner Image|Operating System|GITHUB_TOKEN Permissions|" +
			"Initializing the repository|Checking out the ref|Getting Git version info}",
		Actions, Starts, Step, Alone,
	},
	{
		"##[group]{Disabling automatic garbage collection|Setting up auth|Fetching the repository|" +
			"Determining the checkout info}",
		Actions, 0, Step, Alone,
	},
	{"##[endgroup]", Actions, Ends, Remark, Alone},
	{
		"{Version|Commit|Worker ID|Azure Region|Build Date|Included Software|Image Release}: {word}",
		Actions, 0, Remark, Listed,
	},
	{"{Hosted Compute Agent|hint:}", Actions, 0, Remark, Listed},
	{"hint: {text}", Actions, 0, Remark, Listed},
	{"{Initialized empty Git repository in|Working directory is} {word}", Actions, 0, Remark, Listed},
	{
		"{Secret source: Actions|Prepare workflow directory|Prepare all required actions|Getting action " +
			"download info|Post job cleanup.|Cleaning up orphan processes}",
		Actions, 0, Remark, Seen,
	},
	{"Download action repository '{word}' (SHA:{hex})", Actions, 0, Remark, Seen},
	{
		`[command]{/usr/bin/git|/opt/homebrew/bin/git|"C:\Program Files\Git\bin\git.exe"} {text}`,
		Actions, 0, Step, Alone,
	},
	{"/{word}/_temp/git-credentials-{word}.config", Actions, 0, Remark, Alone},
	{"http.https://github.com/.extraheader", Actions, 0, Remark, Seen},
	{"Copying '{word}/.gitconfig' to '{word}'", Actions, 0, Remark, Seen},
	{"Terminate orphan process: pid ({n}) ({word})", Actions, 0, Remark, Seen},
	{"{Syncing repository:|Deleting the contents of} {word}", Actions, 0, Remark, Seen},
	{
		" {ssh-strict: true|ssh-user: git|persist-credentials: true|clean: true|sparse-checkout-cone-mode: true|" +
			"fetch-tags: false|show-progress: true|lfs: false|submodules: false|set-safe-directory: true}",
		Actions, 0, Remark, Seen, // the inputs of actions/checkout that have their default
	},
	{"git version {word}", Actions, 0, Remark, Seen},
	{"Temporarily overriding HOME='{text}' before making global git config changes", Actions, 0, Remark, Seen},
	{"Adding repository directory to the temporary git global config as a safe directory", Actions, 0, Remark, Seen},
	{
		"Removing {SSH command configuration|HTTP extra header|includeIf entries pointing to " +
			"credentials config files}",
		Actions, 0, Remark, Seen,
	},
	{"Removing credentials config '{text}'", Actions, 0, Remark, Seen},
	{"includeif.gitdir:{word}.path", Actions, 0, Remark, Seen},
	{"Received {n} of {n} ({num}%), {num} MBs/sec", Actions, 0, Remark, Seen},

	// gh run watch and gh pr checks --watch draw their whole screen again and again.
	{"Refreshing {run|checks} status every {n} seconds. Press Ctrl+C to quit.", Watch, 0, Own, Alone},
}
