package io.jenkins.plugins.berth.jenkins.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.plugins.git.GitSCM;
import io.jenkins.plugins.berth.jenkins.SharedJenkins;
import io.jenkins.plugins.berth.jenkins.TestJenkins;
import io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallBuilder;
import io.jenkins.plugins.berth.jenkins.release.HelmLikeInstallStep;
import io.jenkins.plugins.berth.testing.Eventually;
import io.jenkins.plugins.berth.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.branch.BranchSource;
import jenkins.plugins.git.GitSCMSource;
import jenkins.plugins.git.traits.BranchDiscoveryTrait;
import net.sf.json.JSONObject;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Builds that check their chart out of a real Git repository. */
@ExtendWith(SharedJenkins.class)
class SourceControlTest {
    private final TestJenkins j;
    private final Path directory;
    private final Git git;
    private final String namespace = TestCluster.shared().newNamespace();
    private final String firstCommit;

    SourceControlTest(TestJenkins j, @TempDir Path directory) throws Exception {
        this.j = j;
        this.directory = directory;
        allowLocalCheckouts(true);
        git = Git.init()
                .setDirectory(directory.toFile())
                .setInitialBranch("master")
                .call();
        Files.createDirectories(directory.resolve("chart/templates"));
        commit("chart/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
        firstCommit = commitMessage("first");
    }

    @AfterEach
    void closeRepository() {
        git.close();
        allowLocalCheckouts(false);
    }

    @Test
    void aFreestyleBuildRecordsItsCommit() throws Exception {
        HelmLikeInstallStep step = new HelmLikeInstallStep("shop", "chart");
        step.setNamespace(namespace);
        step.setCredentialsId(j.clusterCredentials());
        FreeStyleProject job = j.createFreeStyleProject(TestCluster.uniqueName());
        job.setScm(new GitSCM(directory.toString()));
        job.getBuildersList().add(new HelmLikeInstallBuilder(step));

        j.buildAndAssertSuccess(job);
        String secondCommit = commitMessage("second");
        j.buildAndAssertSuccess(job);

        assertThat(history(job, "commit")).containsExactly(secondCommit, firstCommit);
        j.awaitPage(job.getUrl() + "helm-releases/", secondCommit.substring(0, 7), firstCommit.substring(0, 7));
    }

    /** Unlike the other kinds of job, a scripted Pipeline has no GIT_COMMIT. */
    @Test
    void aScriptedPipelineRecordsTheCommitOfItsDirectoryOrElseOfItsFirstCheckout() throws Exception {
        git.checkout().setCreateBranch(true).setName("other").call();
        String otherCommit = commitMessage("other");

        WorkflowJob job = j.pipeline(
                """
                def shop = [name: 'shop', chart: 'chart', namespace: '%s', credentialsId: '%s']
                def repository = '%s'
                node {
                  git url: repository, branch: 'master'
                  dir('other') {
                    git url: repository, branch: 'other'
                    helmLikeInstall(shop)
                  }
                  helmLikeInstall(shop)
                }
                uninstallRelease name: 'shop', namespace: shop.namespace, credentialsId: shop.credentialsId
                """
                        .formatted(namespace, j.clusterCredentials(), directory));
        j.buildAndAssertSuccess(job);

        assertThat(history(job, "commit")).containsExactly(firstCommit, firstCommit, otherCommit);
    }

    @Test
    void eachBranchOfAMultibranchJobDeploysWithItsFoldersCredentialsAndHasItsOwnHistory() throws Exception {
        Folder team = j.createProject(Folder.class, TestCluster.uniqueName());
        String master = commit(
                "Jenkinsfile",
                """
                pipeline {
                  agent any
                  stages {
                    stage('Deploy') {
                      steps {
                        helmLikeInstall name: env.BRANCH_NAME.replace('/', '-'), chart: 'chart',
                            namespace: '%s', credentialsId: '%s'
                      }
                    }
                  }
                }
                """
                        .formatted(
                                namespace,
                                j.secretText(team, TestCluster.shared().kubeconfigText())));
        git.checkout().setCreateBranch(true).setName("feature/cart").call();
        String feature = commitMessage("with a cart");
        GitSCMSource source = new GitSCMSource(directory.toString());
        source.setTraits(List.of(new BranchDiscoveryTrait()));
        WorkflowMultiBranchProject project = team.createProject(WorkflowMultiBranchProject.class, "shop");
        project.getSourcesList().add(new BranchSource(source));

        project.scheduleBuild2(0).getFuture().get();

        assertThat(history(built(project, "master"), "commit")).containsExactly(master);
        WorkflowJob branch = built(project, "feature%2Fcart");
        assertThat(history(branch, "commit")).containsExactly(feature);
        assertThat(deployedMessage("master")).isEqualTo("first");
        assertThat(deployedMessage("feature-cart")).isEqualTo("with a cart");
        String releaseUrl = history(branch, "releaseUrl").get(0);
        j.awaitPage(releaseUrl, "feature-cart", feature.substring(0, 7));
        assertThat(j.post(j.browser(), releaseUrl + "drift?format=json", Map.of())
                        .getStatusCode())
                .as("a page's call to the cluster, with the folder's credentials")
                .isEqualTo(200);
    }

    private WorkflowJob built(WorkflowMultiBranchProject project, String branch) throws Exception {
        WorkflowJob job = project.getItem(branch);
        WorkflowRun build = Eventually.value("a build of " + branch, job::getLastBuild, started -> true);
        j.assertBuildStatusSuccess(j.waitForCompletion(build));
        return job;
    }

    /** One field of each row, newest first. */
    private List<String> history(Job<?, ?> job, String field) throws IOException {
        return j.getJSON(job.getUrl() + "helm-releases/api/json").getJSONObject().getJSONArray("history").stream()
                .map(row -> ((JSONObject) row).getString(field))
                .toList();
    }

    private String deployedMessage(String release) {
        return TestCluster.shared()
                .client()
                .configMaps()
                .inNamespace(namespace)
                .withName(release)
                .get()
                .getData()
                .get("message");
    }

    private String commitMessage(String message) throws IOException, GitAPIException {
        return commit(
                "chart/templates/settings.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: '{{ .Release.Name }}'}, data: {message: " + message
                        + "}}");
    }

    private String commit(String file, String content) throws IOException, GitAPIException {
        Files.writeString(directory.resolve(file), content);
        git.add().addFilepattern(file).call();
        return git.commit().setMessage("Change " + file).setSign(false).call().name();
    }

    private static void allowLocalCheckouts(boolean allowed) {
        GitSCM.ALLOW_LOCAL_CHECKOUT = allowed;
    }
}
