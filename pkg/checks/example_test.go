package checks_test

import (
	"fmt"
	"log"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

func ExampleRun() {
	files := &snapshot.Snapshot{Files: []snapshot.File{{Path: "kubelet.yaml", Content: `
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
featureGates:
  CSIMigrationOpenStack: false
`}}}

	report, err := checks.Run(files, checks.Options{TargetVersion: "1.24"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict)
	for _, finding := range report.Findings {
		fmt.Printf("%s: %s: %s\n", finding.Source, finding.Severity, finding.Message)
	}
	// Output:
	// blocked
	// kubelet.yaml:5: blocker: kubelet will not start: CSIMigrationOpenStack=false is locked to true in 1.24
}
