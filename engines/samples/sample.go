// Answers `start`, to show that Go works on this machine.
package main

// Go may have to compile each package that is imported, and fmt or os would bring dozens.
import "syscall"

func main() {
	syscall.Read(0, make([]byte, 4096))
	syscall.Write(1, []byte("{\"ready\":true}\n"))
}
