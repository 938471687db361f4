package io.jenkins.plugins.berth.jenkins.history;

import hudson.Extension;
import hudson.model.AbstractItem;
import hudson.model.Action;
import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.Job;
import io.jenkins.plugins.berth.engine.release.history.JobView;
import java.util.Collection;
import java.util.List;
import jenkins.model.TransientActionFactory;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;

/** Links a folder or a multibranch project to the board of the jobs in it. */
@Restricted(NoExternalUse.class)
public final class FolderReleasesAction implements Action, StaplerProxy {
    private final ItemGroup<?> folder;

    FolderReleasesAction(ItemGroup<?> folder) {
        this.folder = folder;
    }

    @Override
    public @Nullable String getIconFileName() {
        for (Job<?, ?> job : folder.allItems(Job.class)) {
            if (Visit.hasReleases(Histories.of(job))) {
                return "symbol-cube";
            }
        }
        return null;
    }

    @Override
    public String getDisplayName() {
        return "Releases";
    }

    @Override
    public String getUrlName() {
        return JobView.RELEASES;
    }

    @Override
    public AllReleasesPage getTarget() {
        ((Item) folder).checkPermission(Item.READ);
        return new AllReleasesPage(folder);
    }

    /** Needs no particular plugin for folders. */
    @Extension
    public static final class Factory extends TransientActionFactory<AbstractItem> {
        @Override
        public Class<AbstractItem> type() {
            return AbstractItem.class;
        }

        @Override
        public Class<FolderReleasesAction> actionType() {
            return FolderReleasesAction.class;
        }

        @Override
        public Collection<FolderReleasesAction> createFor(AbstractItem item) {
            return item instanceof ItemGroup<?> folder && !(item instanceof Job)
                    ? List.of(new FolderReleasesAction(folder))
                    : List.of();
        }
    }
}
