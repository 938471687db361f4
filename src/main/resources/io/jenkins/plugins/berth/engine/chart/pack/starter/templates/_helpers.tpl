{{/* The name of the release's objects. A Service's name is at most 63 lower-case letters, digits and hyphens. */}}
{{- define "<CHARTNAME>.fullname" -}}
{{- $usual := contains .Chart.Name .Release.Name | ternary .Release.Name (print .Release.Name "-" .Chart.Name) -}}
{{- regexReplaceAll "[^a-z0-9]+" (.Values.fullnameOverride | default $usual | lower) "-" | trunc 63 | trimAll "-" -}}
{{- end }}

{{/* A Deployment's selector cannot change, so nothing here may depend on a version. */}}
{{- define "<CHARTNAME>.selectorLabels" -}}
app.kubernetes.io/name: {{ .Chart.Name | trunc 63 | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "<CHARTNAME>.labels" -}}
{{ include "<CHARTNAME>.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | replace "+" "_" | trunc 63 | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
