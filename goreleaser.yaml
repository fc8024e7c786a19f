# HOOKCTL_OWNER and HOOKCTL_TAP name the GitHub owner and its Homebrew tap.
version: 2
project_name: hookctl

before:
  hooks:
    - mkdir -p generated
    - sh -c 'go run -tags manpage ./cmd/hookctl man > generated/hookctl.1'
    - sh -c 'for shell in bash zsh fish; do go run ./cmd/hookctl completion $shell > generated/hookctl.$shell || exit; done'

builds:
  - &build
    id: hookctl
    main: ./cmd/hookctl
    binary: hookctl
    targets: [darwin_amd64, darwin_arm64, linux_amd64, linux_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    tags: [urfave_cli_no_docs]
    ldflags: ["-s -w -X hookctl/internal/version.release={{ .Version }} -X hookctl/internal/version.commit={{ .ShortCommit }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - {<<: *build, id: posttool, main: ./cmd/posttool, binary: posttool}
  - {<<: *build, id: precompact, main: ./cmd/precompact, binary: precompact}
  - {<<: *build, id: userprompt, main: ./cmd/userprompt, binary: userprompt}
  - {<<: *build, id: sessionstart, main: ./cmd/sessionstart, binary: sessionstart}

archives:
  - format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*.md
      - {src: generated/*, dst: share, strip_parent: true}

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb, rpm]
    description: &description Claude Code hooks that keep context small and memory intact
    maintainer: '{{ envOrDefault "HOOKCTL_OWNER" "OWNER" }}'
    license: MIT
    contents:
      - {src: generated/hookctl.1, dst: /usr/share/man/man1/hookctl.1}
      - {src: generated/hookctl.bash, dst: /usr/share/bash-completion/completions/hookctl}
      - {src: generated/hookctl.zsh, dst: /usr/share/zsh/vendor-completions/_hookctl, packager: deb}
      - {src: generated/hookctl.zsh, dst: /usr/share/zsh/site-functions/_hookctl, packager: rpm}
      - {src: generated/hookctl.fish, dst: /usr/share/fish/vendor_completions.d/hookctl.fish}
      - {src: LICENSE, dst: /usr/share/doc/hookctl/copyright}

# A formula and not a cask, because a cask's programs would need notarising.
brews:
  - description: *description
    homepage: 'https://github.com/{{ envOrDefault "HOOKCTL_OWNER" "OWNER" }}/hookctl'
    url_template: 'https://github.com/{{ envOrDefault "HOOKCTL_OWNER" "OWNER" }}/hookctl/releases/download/{{ .Tag }}/{{ .ArtifactName }}'
    license: MIT
    directory: Formula
    skip_upload: auto
    repository:
      owner: '{{ envOrDefault "HOOKCTL_OWNER" "OWNER" }}'
      name: '{{ envOrDefault "HOOKCTL_TAP" "homebrew-tap" }}'
      token: "{{ .Env.HOOKCTL_TAP_TOKEN }}"
    install: |
      bin.install "hookctl", "posttool", "precompact", "userprompt", "sessionstart"
      bash_completion.install "share/hookctl.bash" => "hookctl"
      zsh_completion.install "share/hookctl.zsh" => "_hookctl"
      fish_completion.install "share/hookctl.fish"
      man1.install "share/hookctl.1"
    caveats: |
      To register the hooks with Claude Code and turn them on, run:
        hookctl install --enable

      Before `brew uninstall hookctl`, run:
        hookctl uninstall
    test: |
      hookctl = "'#{bin}/hookctl'"
      assert_match version.to_s, shell_output("#{hookctl} --version")
      system bin/"hookctl", "install", "--enable"
      assert_match "Nothing is broken", shell_output("#{hookctl} doctor")
      assert_match "lines omitted", pipe_output("#{hookctl} filter --command seq", (1..500).to_a.join("\n"))
      system bin/"hookctl", "uninstall"

release:
  prerelease: auto

changelog:
  disable: true # CHANGELOG.md is written for users
