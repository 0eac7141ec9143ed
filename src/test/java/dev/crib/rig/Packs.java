package dev.crib.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plays the model that answers a project's packs. */
public record Packs(Home home, Path project) {
    /** Without the instructions; "" when all is read. */
    public String next() {
        String pack = home.run(project, Map.of(), "", "reflect", "--evidence")
                .succeeded()
                .out();
        return pack.isEmpty()
                ? ""
                : pack.substring(pack.indexOf("\n## ") + 1, pack.indexOf("\nThat is the end of the evidence."));
    }

    /** The same, with every id and date as a dash. */
    public String nextPlain() {
        return next().replaceAll("(?<=\\[)[0-9a-f]{8}(?=])|(?<=Session )[0-9a-f-]{13}|\\d{4}-\\d\\d-\\d\\d", "-");
    }

    /** Of each line of the next pack that holds these words. */
    public List<String> records(String words) {
        return next().lines()
                .filter(line -> line.startsWith("[") && line.contains(words))
                .map(line -> line.substring(1, line.indexOf(']')))
                .toList();
    }

    /** A note that cites the lines with these words. */
    public ObjectNode note(String kind, String text, String citedWords) {
        List<String> records = records(citedWords);
        assertThat(records).as("lines with \"%s\"", citedWords).isNotEmpty();
        return Json.object().put("kind", kind).put("text", text).set("records", Json.array(records));
    }

    public Run apply(String answer) {
        return home.run(project, Map.of(), answer, "reflect", "--apply", "-");
    }

    /** Returns what Crib says of the notes. */
    public List<String> answer(JsonNode... notes) {
        next();
        List<String> said = apply(Json.object()
                        .set("notes", Json.arrayOf(Stream.of(notes)))
                        .toString())
                .succeeded()
                .out()
                .lines()
                .toList();
        return said.subList(0, said.size() - 1);
    }

    /** Returns the new note's id. */
    public String learn(JsonNode note) {
        return answer(note).getFirst().replaceFirst("^Learned (\\w+) .*", "$1");
    }
}
