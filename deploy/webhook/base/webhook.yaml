apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: upgradecheck
  annotations:
    # Without this, AKS makes the webhook skip kube-system, where node configuration lives.
    admissions.enforcer/disabled: "true"
webhooks:
  - name: configmaps.upgradecheck.io
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig:
      service:
        name: upgradecheck-webhook
        namespace: upgradecheck-webhook
        path: /validate-configmaps
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [configmaps]
        operations: [CREATE, UPDATE]
        scope: Namespaced
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [upgradecheck-webhook]
    matchConditions:
      # Whatever the handler can deny must pass this. The patterns find, in turn: a component's name;
      # a string of flags; a field that only a kubelet has. CEL cannot decode binaryData, and matching
      # many keys or much text would exceed its cost budget, so those ConfigMaps are sent unmatched.
      - name: may-configure-a-component
        expression: |-
          has(object.binaryData) || has(object.data) && (
            has(object.metadata.labels) && 'upgradecheck.io/node-config' in object.metadata.labels ||
            size(object.data) > 200 ||
            object.data.map(key, size(key) + size(object.data[key])).sum() > 32768 ||
            ([request.name] + object.data.map(key, key) + object.data.map(key, object.data[key])).exists(text,
              text.matches(r'(?i)kube(let|adm|.?(proxy|api.?server|scheduler|controller)|_\w*(args|opts|gates))|hyperkube|ClusterConfiguration|/etc/kubernetes|k3s|rke2') ||
              text.matches(r'^([\s\x{FEFF}]|[#;].*\n)*--[a-z]') ||
              text.matches(r'allowedUnsafe|cgroup(sPer|Driver|Root)|systemCgroups|configMapAndSecretC|containerLogM|cpu(CFS|Manager)|defaultPodSys') ||
              text.matches(r'enable(ControllerAtt|Debug(F|gingH)|ProfilingH|SystemLog)|enforceNode|eviction[HMPS]|eventRecordQ|fail(Cgroup|Swap)') ||
              text.matches(r'(file|http)CheckFreq|hairpinM|image(GC|M..imum|PullCred|Service)|iptables[DM]|kernelMem|(kube|qos|system)Reserved') ||
              text.matches(r'localStorageCap|makeIPT|max(Pods|ParallelIm)|memory(Manager|Reservation.o|Swap|Thrott)|mergeDefaultEv|node(Lease|Status[MRU])') ||
              text.matches(r'pod(LogsD|Pids|sPerC)|preloadedIm|protectKernel|readOnlyPort|regist(erNode|erWith|ryBurst|ryPull)|reserved(Mem|Sys)') ||
              text.matches(r'rotateCert|runtimeRequestT|seccompDef|serializeIm|serverTLSB|shutdownGracePeriod[BC]|singleProcessO|staticPod') ||
              text.matches(r'streamingConn|topologyMan|userNamespaces|volume(Plugin|Stats)')))
