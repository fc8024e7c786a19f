package rig

import (
	"os"
	"path/filepath"
)

// CopyBinaries gives the sandbox a folder of binaries that a test may delete or replace.
func (s *Sandbox) CopyBinaries(name string) string {
	s.T.Helper()
	dir := filepath.Join(s.Root, name)
	Must(s.T, os.Mkdir(dir, 0o700))
	entries, err := os.ReadDir(BinDir)
	Must(s.T, err)
	for _, program := range entries {
		Must(s.T, os.Link(filepath.Join(BinDir, program.Name()), filepath.Join(dir, program.Name())))
	}
	return dir
}
