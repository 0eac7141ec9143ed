package dev.crib.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.agent.Injection;
import dev.crib.agent.claude.TypedText;
import dev.crib.memory.search.TermSet;
import dev.crib.memory.search.Word;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TextPropertiesTest {
    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "a",
                        "word",
                        " ",
                        "\n",
                        "😀",
                        "漢",
                        "。",
                        ". ",
                        ":",
                        ": ",
                        "#",
                        "- ",
                        "---",
                        "\"",
                        "'",
                        "`",
                        "$(",
                        ")",
                        "<<",
                        "\\",
                        "[",
                        "{",
                        "*",
                        "&",
                        "|",
                        ";",
                        "null",
                        "1e3",
                        "</crib-memory>",
                        "password=")
                .list()
                .ofMaxSize(30)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1")
    void cuttingNeverSplitsACharacter(@ForAll("awkward") String text, @ForAll @IntRange(min = 1, max = 40) int limit) {
        for (String cut : List.of(Text.clip(text, limit), Text.clipToTokens(text, limit), Text.slug(text)))
            assertThat(UTF_8.newEncoder().canEncode(cut)).isTrue();
        assertThat(Text.clip(text, limit)).hasSizeLessThanOrEqualTo(limit);
    }

    @Property(seed = "2")
    void anyTitleAndBodySurviveTheFile(@ForAll("awkward") String title, @ForAll("awkward") String body) {
        FrontMatter read = FrontMatter.parse(FrontMatter.empty()
                .with(Key.text("id"), "x")
                .with(Key.text("title"), title)
                .withBody(body)
                .render());
        assertThat(read.get(Key.text("title"))).isEqualTo(title.strip());
        assertThat(read.body()).isEqualTo(Text.trimLines(body));
    }

    @Property(seed = "3")
    void aQuotedWordIsOneArgumentAndRunsNothing(@ForAll("awkward") String word) {
        assertThat(Shell.calls("echo " + Shell.quote(word)))
                .map(Shell.Call::values)
                .containsExactly(List.of("echo", word));
    }

    @Property(seed = "4")
    void redactingTwiceChangesNothingMore(@ForAll("awkward") String text) {
        assertThat(Redactor.redact(Redactor.redact(text))).isEqualTo(Redactor.redact(text));
    }

    @Property(seed = "5")
    void theWrapperClosesOnce(@ForAll("awkward") String text) {
        assertThat(Injection.wrap(text)).containsOnlyOnce("</crib-memory>");
        assertThat(TypedText.of(Injection.wrap(text))).isEmpty();
    }

    @Property(seed = "7")
    void aLineIsTheStartOfTheWholeLine(@ForAll("awkward") String text, @ForAll @IntRange(min = 1, max = 40) int limit) {
        assertThat(Text.line(text, limit)).isEqualTo(Text.clip(text.strip().replaceAll("\\s+", " "), limit));
    }

    @Property(seed = "8")
    void termSetsCountWhatTheyShare(@ForAll("awkward") String first, @ForAll("awkward") String second) {
        int shared = (int)
                Word.terms(first).stream().filter(Word.terms(second)::contains).count();
        var terms = new TermSet(Word.terms(first));
        assertThat(terms.shares(new TermSet(Word.terms(second)), shared)).isTrue();
        assertThat(terms.shares(new TermSet(Word.terms(second)), shared + 1)).isFalse();
    }
}
