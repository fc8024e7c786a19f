// Peak runs its arguments, and then prints their peak memory in bytes on a line of its own. On Linux a child
// starts out with the peak of its parent, so the parent has to be as small as this.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		log.Fatal(err)
	}
	fmt.Print("\n", peakMemory(cmd.ProcessState))
	os.Exit(cmd.ProcessState.ExitCode())
}
