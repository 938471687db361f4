package io.jenkins.plugins.berth.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureTest {
    private static final Failure MISSING = Failure.of(Failure.Reason.NOT_FOUND, "no namespace")
            .concerning("Namespace prod")
            .remediedBy(Remedy.of("ask for it with {}", UserOption.CREATE_NAMESPACE));

    @Test
    void aFailureThatIsQuotedKeepsItsReasonObjectsAndRemedy() {
        BerthException inner = new BerthException(MISSING);

        Failure outer = new BerthException("shop: " + inner.getMessage() + " (twice)", inner).failure();

        assertThat(outer.reason()).isEqualTo(Failure.Reason.NOT_FOUND);
        assertThat(outer.objects()).containsExactly("Namespace prod");
        assertThat(outer.wordedFor(Face.PIPELINE))
                .isEqualTo("shop: no namespace (twice); ask for it with createNamespace: true");
    }

    @Test
    void aFaceLeavesOutARemedyWhoseOptionItLacks() {
        Failure failure =
                Failure.of(Failure.Reason.IN_USE, "in use").remediedBy(Remedy.of("use {}", UserOption.REPLACE));

        assertThat(failure.wordedFor(Face.TERMINAL)).isEqualTo("in use; use --replace");
        assertThat(failure.wordedFor(Face.FORM)).isEqualTo("in use");
    }

    @Test
    void maskingCoversTheObjectsToo() {
        assertThat(MISSING.masked(text -> text.replace("prod", "****")).objects())
                .containsExactly("Namespace ****");
    }
}
