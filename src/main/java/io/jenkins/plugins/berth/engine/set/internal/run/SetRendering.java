package io.jenkins.plugins.berth.engine.set.internal.run;

import io.jenkins.plugins.berth.engine.Events;
import io.jenkins.plugins.berth.engine.chart.Capabilities;
import io.jenkins.plugins.berth.engine.chart.ChartRenderer;
import io.jenkins.plugins.berth.engine.chart.RenderRequest;
import io.jenkins.plugins.berth.engine.chart.RenderedChart;
import io.jenkins.plugins.berth.engine.chart.TemplateOutput;
import io.jenkins.plugins.berth.engine.set.internal.helmfile.Spec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Renders members with no cluster. */
public final class SetRendering {
    private final Members members;
    private final int concurrency;

    public SetRendering(Members members, int concurrency) {
        this.members = members;
        this.concurrency = concurrency;
    }

    public List<String> texts(Set<TemplateOutput.Extra> extras) {
        List<Member> installed = members.where(member -> member.release.isInstalled());
        Map<Member, String> texts = new ConcurrentHashMap<>();
        Members.refuseIfAny(Schedule.unordered(installed).run(concurrency, Schedule.AfterFailure.GO_ON, member -> {
            members.prepare(member);
            texts.put(member, new TemplateOutput(render(member, member.events), extras).text());
        }));
        return installed.stream().map(texts::get).toList();
    }

    static RenderedChart render(Member member, Events events) {
        Spec options = member.release.options();
        String version = options.text("kubeVersion");
        Capabilities capabilities =
                version.isEmpty() ? Capabilities.DEFAULT : Capabilities.DEFAULT.withKubeVersion(version);
        RenderRequest request = RenderRequest.of(
                        member.id.name(), member.source().chart())
                .namespace(member.id.namespace())
                .values(member.source().values().values())
                .origins(member.source().values())
                .capabilities(capabilities.withApiVersions(options.texts("apiVersions")))
                .skipSchemaValidation(options.flag("skipSchemaValidation", false))
                .build();
        return ChartRenderer.render(request, events);
    }
}
