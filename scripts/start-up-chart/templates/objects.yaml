{{- $labels := merge (dict "a" 1) (deepCopy .Values.labels) (omit .Values.labels "none") }}
kind: ConfigMap
metadata:
  name: {{ include "name" . }}
  annotations:
    helm.sh/hook: test
    name: {{ template "name" . }}
values: {{- toYaml .Values | nindent 2 }}
json: {{ toJson $labels | fromJson | toYaml | fromYaml | keys | sortAlpha | join "," | quote }}
files: {{- (.Files.Glob "files/*.{ini,txt}").AsConfig | nindent 2 }}
---
kind: Secret
{{- range $index, $port := .Values.ports }}
{{- if and (eq $port.name "http") (not (empty $port.port)) (kindIs "map" $port) }}
port{{ add1 $index }}: {{ int $port.port }}
{{- end }}
{{- end }}
{{- range $key, $value := $labels }}
{{- with $value }}
{{ $key }}: {{ toString . | title | quote }}
{{- end }}
{{- end }}
ratio: {{ .Values.ratio }}
host: {{ tpl .Values.host . | default "none" | required "a host" }}
list: {{ append (list 1 2) 3 | concat (splitList "," "a,b") | compact | uniq | rest | first }}
version: {{ semverCompare ">=1.21-0" .Capabilities.KubeVersion.Version }} {{ (semver "1.2.3").Major }}
served: {{ .Capabilities.APIVersions.Has "apps/v1" }} {{ lookup "v1" "Secret" "" "" | len }}
matched: {{ regexMatch "^[a-z]+\\d*$" "a1" }} {{ regexReplaceAll "(a|b)+" "abc" "${1}" }}
password: {{ randAlphaNum 10 | b64enc | b64dec | sha256sum | quote }}
path: {{ base "a/b" }}
