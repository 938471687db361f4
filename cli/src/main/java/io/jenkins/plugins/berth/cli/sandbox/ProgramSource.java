package io.jenkins.plugins.berth.cli.sandbox;

import java.io.IOException;
import java.nio.file.Path;

/** A way to get the pinned versions of the control plane's programs. */
interface ProgramSource {
    /** Completes "Installing ...", such as "with micromamba". */
    String description();

    /** Creates {@code prefix} with the programs in its {@code bin}, or throws with the reason why not. */
    void install(Path prefix) throws IOException, InterruptedException;
}
