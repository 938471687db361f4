package io.jenkins.plugins.berth.jenkins;

import hudson.security.ACL;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests, or their constructors, the one {@link TestJenkins} of this JVM. Starting Jenkins costs more than most
 * tests do, so they keep apart by using new jobs, credentials and namespaces.
 */
public final class SharedJenkins implements ParameterResolver, AfterEachCallback {
    private record Running(TestJenkins jenkins, ViewFaults viewFaults) implements AutoCloseable {
        @Override
        public void close() throws Exception {
            viewFaults.close();
            jenkins.stop();
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == TestJenkins.class;
    }

    @Override
    public TestJenkins resolveParameter(ParameterContext parameter, ExtensionContext context) {
        TestJenkins jenkins = store(context)
                .getOrComputeIfAbsent(Running.class, key -> start(), Running.class)
                .jenkins();
        ACL.impersonate2(ACL.SYSTEM2);
        return jenkins;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Running running = store(context).get(Running.class, Running.class);
        if (running != null) {
            running.jenkins().open();
            running.viewFaults().assertNoneSinceLastAsked();
        }
    }

    private static Running start() {
        try {
            TestJenkins jenkins = new TestJenkins();
            jenkins.start();
            return new Running(jenkins, ViewFaults.watch());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getRoot().getStore(ExtensionContext.Namespace.create(SharedJenkins.class));
    }
}
