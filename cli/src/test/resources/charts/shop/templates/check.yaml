apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}-check
  annotations:
    helm.sh/hook: test
    sandbox.berth.jenkins.io/log: checked the shop
    {{- range $key, $value := .Values.check }}
    sandbox.berth.jenkins.io/{{ $key }}: {{ $value | quote }}
    {{- end }}
spec:
  restartPolicy: Never
  containers:
    - name: check
      image: example/check:1
