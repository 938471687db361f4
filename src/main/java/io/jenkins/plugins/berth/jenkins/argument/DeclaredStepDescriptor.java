package io.jenkins.plugins.berth.jenkins.argument;

import hudson.AbortException;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.FormValidation;
import io.jenkins.plugins.berth.engine.BerthException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Describes a step by its {@link Form}. It needs no workspace unless a subclass says so. */
@Restricted(NoExternalUse.class)
public abstract class DeclaredStepDescriptor extends StepDescriptor implements CustomDescribableModel {

    /** The required context of a step that runs only inside {@code node}. */
    protected static final Set<Class<?>> WORKSPACE = Set.of(Run.class, TaskListener.class, FilePath.class);

    /** Every argument of the step. */
    public abstract Form form();

    @Override
    public Set<? extends Class<?>> getRequiredContext() {
        return Set.of(Run.class, TaskListener.class);
    }

    /** A Pipeline's call. Left to itself, Jenkins only warns of an unknown argument, and prints them all on a mistake. */
    @Override
    @SuppressWarnings("deprecation")
    public Step newInstance(Map<String, Object> arguments) throws AbortException {
        Map<String, Object> stored;
        try {
            stored = ScriptArguments.toStore(getFunctionName(), form(), arguments);
        } catch (BerthException e) {
            throw new AbortException(e.getMessage());
        }
        Map<String, String> texts = new TreeMap<>();
        arguments.forEach((name, value) -> {
            if (value instanceof CharSequence && stored.get(name) instanceof Map) {
                texts.put(name, value.toString());
            }
        });
        return create(stored, texts);
    }

    /** A submitted form. Nothing that was typed can make this fail. */
    @Override
    public Step newInstance(@Nullable StaplerRequest2 request, JSONObject submitted) {
        Map<String, Object> stored = new TreeMap<>();
        Map<String, String> texts = new TreeMap<>();
        for (Argument<?> argument : form().arguments()) {
            String text = submitted.optString(argument.name()).replace("\r\n", "\n");
            Object value = Saved.ofText(argument, text).value();
            if (value != null) {
                stored.put(argument.name(), value);
            }
            if (!text.isBlank()) {
                texts.put(argument.name(), text);
            }
        }
        return create(stored, texts);
    }

    private Step create(Map<String, Object> stored, Map<String, String> texts) {
        Step step = DescribableModel.of(clazz).instantiate(stored, TaskListener.NULL);
        for (Argument<?> argument : form().arguments()) {
            texts.remove(argument.name(), Saved.in(step, argument).text());
        }
        ((KeepsText) step).keepText(texts);
        return step;
    }

    /** For whatever else makes steps from maps, such as Job DSL. */
    @Override
    public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
        Map<String, Object> named = new LinkedHashMap<>(arguments);
        DescribableParameter sole = DescribableModel.of(clazz).getSoleRequiredParameter();
        if (sole != null && named.containsKey(UninstantiatedDescribable.ANONYMOUS_KEY)) {
            named.put(sole.getName(), named.remove(UninstantiatedDescribable.ANONYMOUS_KEY));
        }
        try {
            return ScriptArguments.toStore(getFunctionName(), form(), named);
        } catch (BerthException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    @Override
    @SuppressWarnings("deprecation")
    public UninstantiatedDescribable uninstantiate(Step step) {
        Map<String, Object> arguments = Snippets.argumentsOf(step, form());
        // Declarative wants every parameter of the constructor, even a list that may be empty.
        DescribableModel.of(clazz).getParameters().stream()
                .filter(DescribableParameter::isRequired)
                .forEach(parameter -> arguments.putIfAbsent(parameter.getName(), List.of()));
        return new UninstantiatedDescribable(arguments);
    }

    /** For the form: the fields to show. */
    public List<Form.Section> sectionsFor(@Nullable Step step, boolean freestyle) {
        return form().only(argument -> !(argument.is(Argument.Trait.NOT_IN_FORMS)
                                || (freestyle && argument.is(Argument.Trait.NOT_IN_FREESTYLE_FORMS)))
                        || (step != null && Saved.in(step, argument).isGiven()))
                .sections();
    }

    /** For the form: what each field holds, which is a string, or a boolean for a checkbox. */
    public Map<String, Object> fieldsOf(@Nullable Step step) {
        Map<String, Object> fields = new TreeMap<>();
        for (Argument<?> argument : form().arguments()) {
            String text = step == null ? "" : Saved.in(step, argument).text();
            Object fallback = argument.fallback();
            if (text.isEmpty() && fallback != null) {
                text = argument.type().toText(fallback);
            }
            boolean checkbox = argument.type().control() == ArgumentType.Control.CHECKBOX;
            fields.put(argument.name(), checkbox ? Boolean.valueOf(text) : text);
        }
        return fields;
    }

    @Override
    public FormValidation.CheckMethod getCheckMethod(String field) {
        boolean checked = form().find(field)
                .filter(argument -> argument.type().control() != ArgumentType.Control.CHECKBOX)
                .isPresent();
        return !checked
                ? super.getCheckMethod(field)
                : new FormValidation.CheckMethod(this, field) {
                    @Override
                    public String toStemUrl() {
                        return urlOf(checkRoute(field));
                    }

                    @Override
                    public String getDependsOn() {
                        return "";
                    }
                };
    }

    @Override
    public void calcFillSettings(String field, Map<String, Object> attributes) {
        attributes.put("fillDependsOn", field);
        attributes.put("fillUrl", urlOf(fillRoute(field)));
    }

    /** Serves each field's check and menu, at the addresses that Jenkins gives to methods for them. */
    @POST
    public HttpResponse doDynamic(StaplerRequest2 request, @AncestorInPath @Nullable Item item) {
        for (Argument<?> argument : form().arguments()) {
            if (request.getRestOfPath().equals(checkRoute(argument.name()))) {
                return InlineCheck.of(argument, Util.fixNull(request.getParameter("value")), item);
            }
            if (request.getRestOfPath().equals(fillRoute(argument.name()))) {
                String selected = Util.fixNull(request.getParameter(argument.name()));
                return argument.menu()
                        .<HttpResponse>map(menu -> menu.entries(item, selected))
                        .orElseGet(HttpResponses::notFound);
            }
        }
        return HttpResponses.notFound();
    }

    private String urlOf(String route) {
        return getCurrentDescriptorByNameUrl() + "/" + getDescriptorUrl() + route;
    }

    private static String checkRoute(String field) {
        return "/check" + Saved.capitalized(field);
    }

    private static String fillRoute(String field) {
        return "/fill" + Saved.capitalized(field) + "Items";
    }
}
