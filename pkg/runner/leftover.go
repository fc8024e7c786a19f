package runner

import (
	"fmt"
	"io"
	"os"
	"os/exec"
)

// A command can leave a job running that shares its output pipe. If nobody read that pipe after we exit, the job
// would die at its next print. So we hand the pipe to a process that saves the rest, and ends when the job does.

// saveLater starts that process, and says where it writes.
func (r Request) saveLater(pipe *os.File) error {
	saver := exec.Command(r.Saver[0], r.Saver[1:]...)
	saver.Stdin, saver.Stdout, saver.SysProcAttr = pipe, os.Stdout, detached()
	// Our own stdout is second best, because whoever reads it would wait for the job.
	if file, err := r.store(r.transcript()).Create(); err == nil {
		defer file.Close()
		saver.Stdout = file
		fmt.Fprintf(os.Stderr, "[hookctl: a background job is still running; its later output: %s]\n", file.Name())
	}
	if err := saver.Start(); err != nil {
		return fmt.Errorf("a background job will end when it next prints: %w", err)
	}
	return saver.Process.Release()
}

// SaveLeftover copies a job's output up to the limit on disk. Past that, or after a failed write, it goes on
// reading, so that the job is never stopped.
func SaveLeftover(to io.Writer, from io.Reader) { saveUpTo(to, from, defaultLimits().disk) }

func saveUpTo(to io.Writer, from io.Reader, limit int64) {
	if _, err := io.CopyN(to, from, limit); err == nil {
		fmt.Fprintf(to, "\n... [anything further is not saved: the limit is %d MiB] ...\n", limit>>20)
	}
	_, _ = io.Copy(io.Discard, from)
}
