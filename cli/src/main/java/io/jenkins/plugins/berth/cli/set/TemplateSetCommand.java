package io.jenkins.plugins.berth.cli.set;

import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code berth set template}. */
@Command(name = "template", description = "Render every release, with no cluster.")
final class TemplateSetCommand extends HelmfileCommand {
    @Option(names = "--include-crds", description = "Also print the charts' crds/.")
    private boolean includeCrds;

    @Option(names = "--skip-tests", description = "Leave test hooks out.")
    private boolean skipTests;

    @Option(names = "--no-hooks", description = "Leave all the charts' hooks out.")
    private boolean noHooks;

    @Override
    protected int run() {
        Set<TemplateOutput.Extra> extras = EnumSet.allOf(TemplateOutput.Extra.class);
        extras.removeIf(extra -> switch (extra) {
            case CRDS -> !includeCrds;
            case HOOKS -> noHooks;
            case TESTS -> noHooks || skipTests;
        });
        read(request()).template(extras, this::connection).forEach(text -> out().print(text + "\n"));
        return 0;
    }
}
