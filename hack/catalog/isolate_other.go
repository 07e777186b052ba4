//go:build !linux

package main

import "errors"

var errNeedsLinux = errors.New("--binaries needs Linux; --feature-list works anywhere")

func runIsolated(string, ...string) (string, error) { return "", errNeedsLinux }

func schedulerMetrics(string) (string, error) { return "", errNeedsLinux }

func relayIfAsked() {}
