{{- define "name" -}}
{{ printf "%s-%s-%d" .Release.Name .Chart.Name 1 | trunc 63 | trimSuffix "-" | replace "+" "_" }}
{{- end }}
{{- $labels := merge (dict "a" 1) (deepCopy .Values.labels) (omit .Values.labels "none") }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ template "name" . }}
  annotations:
    helm.sh/hook: pre-upgrade
data:
  values: {{ toYaml .Values | quote }}
  json: {{ toJson $labels | fromJson | toYaml | fromYaml | keys | sortAlpha | join "," | quote }}
  {{- (.Files.Glob "*.{yaml,txt}").AsConfig | nindent 2 }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "name" . }}
data:
  password: {{ randAlphaNum 10 | b64enc | b64dec | sha256sum | b64enc | quote }}
stringData:
  results: |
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
    served: {{ .Capabilities.APIVersions.Has "apps/v1" }} {{ lookup "v1" "Secret" "" "none" | len }}
    matched: {{ regexMatch "^[a-z]+\\d*$" "a1" }} {{ regexReplaceAll "(a|b)+" "abc" "${1}" }}
    path: {{ base "a/b" }}
