package io.jenkins.plugins.berth.cli.operator.internal.watches;

import java.nio.file.Path;

/** What Ansible is asked to run. */
public sealed interface Automation {
    record Playbook(Path file) implements Automation {}

    record Role(Path folder) implements Automation {}
}
