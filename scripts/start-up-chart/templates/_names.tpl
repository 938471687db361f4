{{- define "name" -}}
{{ printf "%s-%s-%d" .Release.Name .Chart.Name 1 | trunc 63 | trimSuffix "-" | replace "+" "_" }}
{{- end }}
