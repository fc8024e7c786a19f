package shellprefix

import (
	"runtime"
	"testing"
)

func TestSetting(t *testing.T) {
	for path, valid := range map[string]bool{`/home/it's "é"/p`: true, "/home/me - work/p": false, "p": false} {
		valid = valid && runtime.GOOS != "windows"
		if value, err := Setting(path); (err == nil) != valid || valid && value != path {
			t.Errorf("%s: got %q, %v", path, value, err)
		}
	}
}
