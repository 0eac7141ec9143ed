package dev.crib.scenario;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest extends Scenario {
    private void drop(String id, String frontMatter, String body) {
        Home.write(
                home.store().resolve("memory/global/notes/" + id + ".md"),
                "---\nid: " + id + "\n" + frontMatter + "\n---\n" + body);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Call getUserById first|user by id",
                "Call getUserById first|get_user_by_id",
                "Set max_retry_count to 3|maxRetryCount",
                "See src/billing/invoice.ts|invoice.ts",
                "Authentication uses cookies|authentcation",
                "The deployment stalled|deploying",
                "Delete the directory|remove folder",
                "Café menu|cafe",
                "Commit 394f81f2c1 broke it|394f81f2c1"
            })
    void identifiersTyposAndOtherWordingsAreFound(String text, String query) {
        save("Something else altogether");
        String id = save(text);
        assertThat(found(query)).containsExactly(id);
    }

    @Test
    void aQuotedPhraseMustOccur() {
        String id = save("The connection was reset by parseHeader today");
        save("Reset the connection by hand; header parse comes later");
        assertThat(found("\"connection was reset\"")).containsExactly(id);
        assertThat(found("\"by parseHeader today\"")).containsExactly(id);
        assertThat(found("connection reset")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"AND OR NOT", "a:b*(", "\"", "--no-stat", "the", "😀", "\\", "/[/", "- item"})
    void anyTextIsAQuery(String query) {
        save("Herons are grey");
        assertThat(found(query)).isEmpty();
    }

    @Test
    void fieldsWeighInOrderAndTheBreakdownAddsUp() {
        String filler = "alpha beta gamma delta";
        drop("body", "title: One", "kestrel " + filler);
        drop("todos", "title: Two", filler + "\n## Todos\n- kestrel");
        drop("decisions", "title: Three", filler + "\n## Decisions\n- kestrel");
        drop("keywords", "title: Four\nkeywords: [kestrel]", filler + " epsilon");
        drop("title", "title: Kestrel", filler + " epsilon zeta");
        JsonNode hits = home.json("search", "kestrel").path("hits");
        assertThat(hits.findValuesAsText("id").getFirst()).isEqualTo("title");
        Map<String, Double> own = hits.valueStream()
                .collect(toMap(
                        hit -> hit.path("id").asText(),
                        hit -> hit.path("breakdown")
                                .path(hit.path("id").asText())
                                .asDouble()));
        assertThat(Stream.of("todos", "decisions", "keywords", "title")
                        .map(own::get)
                        .toList())
                .isSorted()
                .doesNotContain(0.0);
        assertThat(hits)
                .allSatisfy(hit -> assertThat(hit.path("breakdown")
                                .valueStream()
                                .mapToDouble(JsonNode::asDouble)
                                .sum())
                        .isCloseTo(hit.path("score").asDouble(), org.assertj.core.data.Offset.offset(0.01)));
        assertThat(crib("search", "--explain", "kestrel").out()).contains("«Kestrel»", "score ", "+ title ");
    }

    @Test
    void filtersNarrowAndNothingCrossesProjectsUnasked() {
        drop("old", "kind: decision\ntopic: Birds\nbranch: tax\ncreated: 2020-05-01", "An old kestrel");
        String recent = save("--topic", "other", "A recent kestrel");
        String other = home.jsonIn(home.repository("blog", ""), "save", "Another project's kestrel")
                .path("id")
                .asText();
        assertThat(found("kestrel")).containsExactlyInAnyOrder("old", recent);
        assertThat(found("--all-projects", "kestrel")).contains(other);
        assertThat(List.of(
                        found("--kind", "decision", "kestrel"),
                        found("--topic", "birds", "kestrel"),
                        found("--branch", "tax", "kestrel"),
                        found("--before", "2021-01-01", "kestrel")))
                .containsOnly(List.of("old"));
        assertThat(found("--since", "7d", "kestrel")).containsExactly(recent);
    }
}
