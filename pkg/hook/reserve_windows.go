package hook

// reserve reserves nothing on Windows, which would count all of it as memory in use.
func reserve(int) []byte { return nil }
