package io.jenkins.plugins.berth.jenkins.argument;

import com.thoughtworks.xstream.XStream;
import com.thoughtworks.xstream.converters.UnmarshallingContext;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Items;
import hudson.model.TaskListener;
import hudson.util.RobustReflectionConverter;
import java.util.Map;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads a saved step into a new one, so that a field that the job's file lacks has its default. */
@Restricted(NoExternalUse.class)
public final class MissingFields extends RobustReflectionConverter {

    private MissingFields(XStream files) {
        super(files.getMapper(), files.getReflectionProvider());
    }

    @Initializer(after = InitMilestone.EXTENSIONS_AUGMENTED, before = InitMilestone.SYSTEM_CONFIG_LOADED)
    public static void register() {
        Items.XSTREAM2.registerConverter(new MissingFields(Items.XSTREAM2));
    }

    @Override
    @SuppressWarnings("rawtypes")
    public boolean canConvert(@Nullable Class type) {
        return type != null && KeepsText.class.isAssignableFrom(type);
    }

    @Override
    protected Object instantiateNewInstance(HierarchicalStreamReader reader, UnmarshallingContext context) {
        Class<?> type = context.getRequiredType();
        return DescribableModel.of(type).instantiate(Map.of(), TaskListener.NULL);
    }
}
