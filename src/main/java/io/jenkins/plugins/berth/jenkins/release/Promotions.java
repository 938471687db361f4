package io.jenkins.plugins.berth.jenkins.release;

import io.jenkins.plugins.berth.engine.chart.source.ChartRequest;
import io.jenkins.plugins.berth.engine.cluster.Connection;
import io.jenkins.plugins.berth.engine.release.OperationOptions;
import io.jenkins.plugins.berth.engine.release.Promotion;
import io.jenkins.plugins.berth.engine.release.ReleaseId;
import io.jenkins.plugins.berth.jenkins.argument.Form;
import io.jenkins.plugins.berth.jenkins.execution.Build;
import io.jenkins.plugins.berth.jenkins.part.ChartArguments;
import io.jenkins.plugins.berth.jenkins.part.OperationArguments;
import io.jenkins.plugins.berth.jenkins.part.PromotionArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleaseArguments;
import io.jenkins.plugins.berth.jenkins.part.ReleasePlace;
import java.io.IOException;

/** What promoting and planning a promotion have in common, which is every argument. */
final class Promotions {
    static final Form FORM = Form.of(
                    ReleaseArguments.NAME,
                    PromotionArguments.FROM,
                    PromotionArguments.CARRY,
                    PromotionArguments.SOAK,
                    PromotionArguments.CHART)
            .then(ChartArguments.FORM.without(ChartArguments.CHART))
            .then(DeployStep.REST);

    private Promotions() {}

    static PromotionOrder order(Build build) throws IOException, InterruptedException {
        ReleasePlace place = ReleasePlace.of(build);
        ReleaseId release = ReleaseArguments.release(build, place);
        Connection from = PromotionArguments.connection(build, place);
        Promotion.Source source = PromotionArguments.source(build, release);
        OperationOptions.Builder options = OperationArguments.options(build);
        ChartRequest chart = build.get(PromotionArguments.CHART).isEmpty()
                ? ChartArguments.requestOf(
                        build.onAgent(new PromotionOrder.FindChart(from, source)), build, options::mask)
                : ChartArguments.request(build, options::mask);
        return new PromotionOrder(from, source, DeployStep.order(build, place, chart, options));
    }
}
