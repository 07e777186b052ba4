// Command prefetch fills the tests' cache of release binaries ahead of time.
package main

import (
	"log"

	"github.com/upgradecheck/kubectl-upgradecheck/test/harness"
)

func main() {
	if err := harness.Prefetch(); err != nil {
		log.Fatal(err)
	}
}
