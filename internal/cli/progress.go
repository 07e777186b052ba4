package cli

import "io"

func newProgress(io.Writer) (update func(done, total int), finish func()) {
	return nil, func() {}
}
