package io.jenkins.plugins.berth.engine.release;

import io.jenkins.plugins.berth.engine.chart.Chart;
import io.jenkins.plugins.berth.engine.chart.ChartFiles;

/** A chart whose values switch on what a test needs: ConfigMaps, a Deployment, a Secret and hooks. */
final class Shop {
    static final ChartFiles FILES = copy();
    static final Chart CHART = FILES.load();

    private Shop() {}

    /** The files, for a test to add to. */
    static ChartFiles copy() {
        return ChartFiles.named("shop")
                .metadata("appVersion: \"7.1\"\n")
                .values(
                        """
                    message: hello
                    maps: [a]
                    kept: []
                    extra: {}
                    hooks: []
                    """)
                .template(
                        "maps.yaml",
                        """
                    {{- range $name := .Values.maps }}
                    ---
                    apiVersion: v1
                    kind: ConfigMap
                    metadata:
                      name: {{ $name }}
                      {{- if has $name $.Values.kept }}
                      annotations: {helm.sh/resource-policy: keep}
                      {{- end }}
                    data:
                      message: {{ $.Values.message | quote }}
                      {{- range $key, $value := $.Values.extra }}
                      {{ $key }}: {{ $value | quote }}
                      {{- end }}
                    {{- end }}
                    """)
                .template(
                        "secret.yaml",
                        """
                    {{- if .Values.password }}
                    apiVersion: v1
                    kind: Secret
                    metadata: {name: login}
                    data:
                      password: {{ .Values.password | b64enc }}
                    {{- end }}
                    """)
                .template(
                        "web.yaml",
                        """
                    {{- with .Values.web }}
                    apiVersion: apps/v1
                    kind: Deployment
                    metadata: {name: web}
                    spec:
                      replicas: {{ .replicas | default 1 }}
                      strategy: {rollingUpdate: {maxUnavailable: 1}}
                      selector: {matchLabels: {app: web}}
                      template:
                        metadata:
                          labels: {app: web}
                          annotations:
                            sandbox.berth.jenkins.io/fail: {{ .fail | default "" | quote }}
                        spec:
                          containers:
                            - name: web
                              image: {{ .image }}
                              {{- with .env }}
                              env: {{ toJson . }}
                              {{- end }}
                    {{- end }}
                    """)
                .template(
                        "hooks.yaml",
                        """
                    {{- range .Values.hooks }}
                    ---
                    metadata:
                      name: {{ .name }}
                      annotations:
                        helm.sh/hook: {{ .events }}
                        helm.sh/hook-weight: {{ .weight | default 0 | quote }}
                        {{- with .policy }}
                        helm.sh/hook-delete-policy: {{ . }}
                        {{- end }}
                    {{- if .instant }}
                    apiVersion: v1
                    kind: ServiceAccount
                    {{- else if .pod }}
                        sandbox.berth.jenkins.io/exit-code: {{ .exit | default "" | quote }}
                        sandbox.berth.jenkins.io/log: {{ .log | default "" | quote }}
                    apiVersion: v1
                    kind: Pod
                    spec: {restartPolicy: Never, containers: [{name: task, image: task}]}
                    {{- else }}
                    apiVersion: batch/v1
                    kind: Job
                    spec:
                      backoffLimit: 0
                      template:
                        metadata:
                          annotations:
                            sandbox.berth.jenkins.io/exit-code: {{ .exit | default "" | quote }}
                            sandbox.berth.jenkins.io/run-time: {{ .time | default "" | quote }}
                            sandbox.berth.jenkins.io/log: {{ .log | default "" | quote }}
                        spec:
                          restartPolicy: Never
                          containers: [{name: task, image: task}]
                    {{- end }}
                    {{- end }}
                    """)
                .template(
                        "doomed.yaml",
                        """
                        {{- if .Values.doomed }}
                        # Refused only when it is applied, since until then something might have made its class.
                        apiVersion: v1
                        kind: Pod
                        metadata: {name: doomed}
                        spec: {priorityClassName: {{ .Values.class | default "no-such-class" }}, containers: [{name: task, image: task}]}
                        {{- end }}
                        """)
                .template("NOTES.txt", "Revision {{ .Release.Revision }} says {{ .Values.message }}.");
    }
}
