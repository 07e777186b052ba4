apiVersion: upgradecheck.io/v1
kind: Catalog
releases:
  - version: 1.98.2
    source: binary
    changes:
      gates:
        Doomed: ga default=true locked
        Doubtful: alpha default=false only=kubelet
        Settled: beta default=true
      kubelet-flags:
        feature-gates: present
        max-pods: present
        runonce: boolean
    patches:
      - {table: gates, name: Late, lastBefore: 2, firstAfter: 3, before: absent, after: beta default=false, source: upstream}
  - version: "1.99"
    source: upstream
    assumed: [kubelet-flags]
    changes:
      gates:
        Doomed: absent
        Doubtful: absent inferred
        Settled: ga default=true locked locked-in=kubelet
---
apiVersion: upgradecheck.io/v1
kind: Catalog
rules:
  - {id: few-pods, components: [kubelet], flag: max-pods, field: maxPods, from: "1.99", when: {below: "2"}, problem: is too low, fix: raise it, source: upstream}
