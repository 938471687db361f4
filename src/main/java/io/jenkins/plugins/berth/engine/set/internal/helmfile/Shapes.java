package io.jenkins.plugins.berth.engine.set.internal.helmfile;

import java.util.Map;
import java.util.TreeSet;

/** Every key of Helmfile 1.5.2, and whether Berth supports it. */
final class Shapes {
    /** The flags of Helm that args and syncArgs may hold, and the keys that mean the same. Notes are never printed. */
    static final Map<String, String> KEYS_OF_FLAGS = Map.of(
            "--wait",
            "wait",
            "--wait-for-jobs",
            "waitForJobs",
            "--atomic",
            "atomic",
            "--rollback-on-failure",
            "atomic",
            "--cleanup-on-fail",
            "cleanupOnFail",
            "--force-conflicts",
            "forceConflicts",
            "--take-ownership",
            "takeOwnership",
            "--create-namespace",
            "createNamespace",
            "--hide-notes",
            "hideNotes");

    private static final String HELM_FLAGS = String.join(" ", new TreeSet<>(KEYS_OF_FLAGS.keySet()));

    private static final Shape MISSING_FILES = new Shape("")
            .choice("missingFileHandler", "Error Warn Info Debug")
            .one("missingFileHandlerConfig", new Shape("missingFileHandlerConfig").flags("ignoreMissingGitBranch"));

    private static final Shape HOOK = new Shape("a hook")
            .texts("name command")
            .textLists("args events")
            .flags("showlogs")
            .unsupported("kubectlApply");

    /** What a release may set for itself and helmDefaults for all. */
    private static final Shape OPTIONS = new Shape("")
            .texts("kubeContext postRenderer")
            .choice("cascade", "background foreground orphan")
            .textLists("postRendererArgs")
            .numbers("timeout historyMax deleteTimeout")
            .flags("devel wait waitForJobs atomic cleanupOnFail forceConflicts createNamespace reuseValues")
            .flags("skipSchemaValidation insecureSkipTLSVerify plainHttp deleteWait takeOwnership")
            // These turn off work of Helm and helm-diff that Berth does not do.
            .flags("skipDeps skipRefresh disableValidation disableOpenAPIValidation")
            .flags("disableAutoDetectedKubeVersionForDiff");

    private static final String UNSUPPORTED_OPTIONS =
            "verify keyring enableDNS waitRetries recreatePods force suppressOutputLineRegex syncReleaseLabels trackMode";

    private static final Shape ASSIGNMENT =
            new Shape("an item of set").texts("name value file").textLists("values");

    private static final Shape RELEASE = new Shape("a release")
            .including(OPTIONS)
            .including(MISSING_FILES)
            .texts("name namespace chart version condition description kubeVersion valuesPathPrefix")
            .texts("installedTemplate waitTemplate")
            .flags("installed suppressDiff disableValidationOnInstall")
            .textLists("needs apiVersions")
            .textMaps("labels")
            .sources("values valuesTemplate secrets jsonPatches strategicMergePatches")
            .each("set setString setTemplate env", ASSIGNMENT)
            .each("hooks", HOOK)
            .oneOrEach(
                    "inherit",
                    new Shape("an item of inherit")
                            .texts("template")
                            .choices("except", "labels values valuesTemplate set setString setTemplate secrets"))
            .unsupported(UNSUPPORTED_OPTIONS)
            .unsupported("chartPath directory updateStrategy unitTests verifyTemplate dependencies transformers adopt")
            .unsupported("forceGoGetter forceNamespace trackTimeout trackLogs trackKinds skipKinds trackResources")
            .unsupported("kubedogQPS kubedogBurst trackFailOnError");

    static final Shape STATE = new Shape("a Helmfile")
            .including(MISSING_FILES)
            .texts("namespace kubeContext chart kubeVersion lockFilePath kustomizeBinary helmBinary")
            .textLists("bases apiVersions")
            .textOrList("defaultInherit")
            .textMaps("commonLabels")
            .sources("values")
            .each("releases", RELEASE)
            .named("templates", RELEASE)
            .each("hooks", HOOK)
            .one(
                    "helmDefaults",
                    new Shape("helmDefaults")
                            .including(OPTIONS)
                            .flags("skipCRDs")
                            .unsupported(UNSUPPORTED_OPTIONS)
                            .choices("args", HELM_FLAGS)
                            .choices("syncArgs", HELM_FLAGS)
                            .unsupported("diffArgs"))
            .named(
                    "environments",
                    new Shape("an environment")
                            .including(MISSING_FILES)
                            .texts("kubeContext")
                            .choice("mergeStrategy", "override fallback")
                            .sources("values")
                            .textLists("secrets"))
            .each(
                    "helmfiles",
                    new Shape("an item of helmfiles")
                            .shortFor("path")
                            .texts("path")
                            .textLists("selectors")
                            .flags("selectorsInherited")
                            .sources("values"))
            .each(
                    "repositories",
                    new Shape("a repository")
                            .texts("name url username password caFile certFile keyFile registryConfig")
                            .flags("oci passCredentials skipTLSVerify plainHttp")
                            .unsupported("managed verify keyring"));

    private Shapes() {}
}
