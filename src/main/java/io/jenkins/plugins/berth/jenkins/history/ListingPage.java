package io.jenkins.plugins.berth.jenkins.history;

import hudson.model.Api;
import io.jenkins.plugins.berth.engine.release.history.Listing;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A page, and its remote API, that lists releases and what happened to them. It lives for one request. */
@ExportedBean
@Restricted(NoExternalUse.class)
public abstract class ListingPage extends AskingPage {
    private @Nullable Listing listing;

    ListingPage(Visit visit) {
        super(visit);
    }

    abstract Listing list(Function<String, @Nullable String> parameters);

    public final Listing listing() {
        if (listing == null) {
            listing = list(Stapler.getCurrentRequest2()::getParameter);
        }
        return listing;
    }

    @Override
    public String getDisplayName() {
        return "Releases";
    }

    public Api getApi() {
        return new Api(this);
    }

    @Exported(inline = true)
    public List<RowData> getReleases() {
        return RowData.of(listing().releases());
    }

    @Exported
    public int getTotalReleases() {
        return listing().releases().total();
    }

    @Exported(inline = true)
    public List<RowData> getHistory() {
        return RowData.of(listing().entries());
    }

    @Exported
    public int getTotalHistory() {
        return listing().entries().total();
    }

    @Exported
    public List<String> getProblems() {
        return listing().problems();
    }
}
