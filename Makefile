PKGS ?= ./...
BENCH ?= .

CACHE := $(or $(UPGRADECHECK_TEST_CACHE),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/upgradecheck)
LINT_VERSION := 2.15.0
LINT := $(CACHE)/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: build test e2e bench lint vet clean

build:
	go build -o bin/ ./cmd/...

# Fetches etcd and Kubernetes release binaries into $(CACHE) on first use. Needs no root.
test:
	go test -timeout 25m $(PKGS)

# Runs a real kubelet and containerd. Needs root, containerd, runc, a static busybox, iproute2 and the CNI plugins.
e2e:
	go test -tags e2e -count 1 -timeout 20m ./test/e2e/...

bench:
	go test -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 60m ./test/bench/...

lint: $(LINT)
	$(LINT) run $(PKGS)

vet:
	go vet -tags e2e $(PKGS)

$(LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

clean:
	rm -rf bin dist
