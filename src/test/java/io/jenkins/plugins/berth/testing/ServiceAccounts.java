package io.jenkins.plugins.berth.testing;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReview;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleRef;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Makes service accounts whose rights are in force by the time their token is returned. */
record ServiceAccounts(KubernetesClient client) {
    String create(String namespace, String name, Rights inNamespace, Rights everywhere) {
        ObjectMeta local =
                new ObjectMetaBuilder().withNamespace(namespace).withName(name).build();
        client.resource(new ServiceAccountBuilder().withMetadata(local).build()).create();
        Subject account = new Subject("", "ServiceAccount", name, namespace);
        if (!inNamespace.rules().isEmpty()) {
            client.resource(new RoleBindingBuilder()
                            .withMetadata(local)
                            .withSubjects(account)
                            .withRoleRef(role(name + "-local", inNamespace))
                            .build())
                    .create();
            awaitInForce(account, namespace, inNamespace);
        }
        if (!everywhere.rules().isEmpty()) {
            client.resource(new ClusterRoleBindingBuilder()
                            .withMetadata(named(name))
                            .withSubjects(account)
                            .withRoleRef(role(name, everywhere))
                            .build())
                    .create();
            awaitInForce(account, "", everywhere);
        }
        return client.serviceAccounts()
                .inNamespace(namespace)
                .withName(name)
                .tokenRequest()
                .getStatus()
                .getToken();
    }

    private RoleRef role(String name, Rights rights) {
        client.resource(new ClusterRoleBuilder()
                        .withMetadata(named(name))
                        .withRules(rights.rules())
                        .build())
                .create();
        return new RoleRef("rbac.authorization.k8s.io", "ClusterRole", name);
    }

    private static ObjectMeta named(String name) {
        return new ObjectMetaBuilder().withName(name).build();
    }

    private void awaitInForce(Subject account, String namespace, Rights rights) {
        PolicyRule rule = rights.rules().get(0);
        SubjectAccessReview question = new SubjectAccessReviewBuilder()
                .withNewSpec()
                .withUser("system:serviceaccount:" + account.getNamespace() + ":" + account.getName())
                .withNewResourceAttributes()
                .withNamespace(namespace)
                .withGroup(rule.getApiGroups().get(0))
                .withResource(rule.getResources().get(0))
                .withVerb(rule.getVerbs().get(0))
                .endResourceAttributes()
                .endSpec()
                .build();
        Eventually.holds("the rights of " + account.getName(), () -> client.authorization()
                .v1()
                .subjectAccessReview()
                .create(question)
                .getStatus()
                .getAllowed());
    }
}
