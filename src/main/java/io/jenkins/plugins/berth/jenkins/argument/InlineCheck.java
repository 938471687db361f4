package io.jenkins.plugins.berth.jenkins.argument;

import hudson.EnvVars;
import hudson.model.AbstractProject;
import hudson.model.Item;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.BerthException;
import io.jenkins.plugins.berth.engine.Face;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What a form says under a field. It only looks at the text: whatever it says, the text is saved. */
@Restricted(NoExternalUse.class)
public final class InlineCheck {

    private InlineCheck() {}

    /** The item is the one whose form it is. Only a freestyle job replaces variables. */
    public static <T> FormValidation of(Argument<T> argument, String text, @Nullable Item item) {
        Saved<T> saved = Saved.ofText(argument, text);
        List<String> variables = Variables.namedIn(saved);
        List<FormValidation> findings = new ArrayList<>();
        boolean replaced = item instanceof AbstractProject;
        try {
            if (replaced && !variables.isEmpty()) {
                checkAround(saved);
            } else {
                UnaryOperator<String> expansion = replaced ? new EnvVars()::expand : UnaryOperator.identity();
                saved.check(expansion);
                if (saved.isGiven()) {
                    findings.add(
                            argument.checkInForm(item, saved.read(expansion).orElseThrow()));
                }
            }
        } catch (BerthException e) {
            findings.add(FormValidation.error(
                    Arguments.refusal(argument.label(), e).failure().wordedFor(Face.FORM)));
        }
        saved.warnings().forEach(warning -> findings.add(FormValidation.warning(warning)));
        for (String name : variables) {
            if (!(item instanceof AbstractProject<?, ?> job)) {
                findings.add(FormValidation.warning("A Pipeline takes ${" + name
                        + "} as it is typed. For the variable, write \"${env." + name + "}\" in the script."));
            } else if (job.hasPermission(Item.EXTENDED_READ) && !Variables.isDefined(name, job)) {
                findings.add(FormValidation.warning("${" + name + "} is no saved parameter of this job."
                        + " Unless something else sets it, it stays as it is typed."));
            }
        }
        if (replaced && Variables.hasDoubleDollar(saved)) {
            findings.add(FormValidation.warning(Variables.DOLLARS));
        }
        findings.removeIf(finding -> finding.kind == FormValidation.Kind.OK);
        return FormValidation.aggregate(findings);
    }

    /** Only a build knows the variables' values, but the layout of a text area can be told without them. */
    private static void checkAround(Saved<?> saved) {
        if (saved.isUnread() && saved.argument().type().control() == ArgumentType.Control.TEXTAREA) {
            saved.argument().fromText(saved.text());
        }
    }
}
