package dev.crib.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.app.Crib;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Locks;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.memory.search.Change;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that lost or hid what a person had written, and that no script can show. */
class OwnWordsTest extends Scenario {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-32", "ISO-8859-1", "Shift_JIS"})
    void aFileThatIsNotUtf8IsLeftOutNamedAndUntouched(String encoding) throws IOException {
        home.expectFault("is not UTF-8");
        Path file = Home.write(home.store().resolve("memory/global/me.md"), "");
        byte[] bytes = ("Never deploy on Friday" + (encoding.startsWith("UTF") ? "" : " §"))
                .getBytes(Charset.forName(encoding));
        Files.write(file, bytes);
        String cause = file + " is not UTF-8, so it is left out. Save it as UTF-8.\n";
        assertThat(crib("brief"))
                .isEqualTo(new Run(
                        0, "Crib has nothing to tell about this project yet.\n", "A note cannot be read: " + cause));
        assertThat(home.attempt("save", "--me", "Likes tea").failure(1)).isEqualTo("crib: " + cause);
        assertThat(file).hasBinaryContent(bytes);
        Home.write(file, "Never deploy on Friday");
        assertThat(crib("list").err()).isEmpty();
    }

    @Test
    @OnBinary
    void textThatIsNotUtf8IsRefused() {
        Run run =
                home.execute(shop, Map.of(), "", List.of("sh", "-c", "printf 'caf\\351' | \"$0\" save -", Home.BINARY));
        assertThat(run.failure(1)).isEqualTo("crib: The text is not UTF-8. Convert it, and run this again.\n");
    }

    @Test
    void aBusyProjectDoesNotHideAnothersRecurringMistake() {
        String own = home.json("learn", "--problem", "The seed is stale", "--fix", "Reseed")
                .path("id")
                .asText();
        var events = new StringBuilder(seen(own, 3));
        for (int number = 0; number < 45; number++) {
            Home.write(
                    home.store().resolve("memory/projects/busy-00000000/notes/n" + number + ".md"),
                    "---\nid: n" + number + "\nkind: lesson\n---\nA lesson");
            events.append(seen("n" + number, 4));
        }
        Home.write(home.store().resolve("memory/feedback/other.jsonl"), events.toString());
        assertThat(home.json("rules").path("proposed").findValuesAsText("id")).containsExactly(own);
    }

    @Test
    void changesThatArriveTogetherAreAnnouncedByTheirLastText() {
        crib("config", "set", "service", "off");
        Session window = home.started(shop);
        Path file = home.store().resolve("memory/global/port.md");
        NoteLocation location = new NoteLocation(Scope.GLOBAL, Shelf.LIVE, "port.md", false);
        Function<String, Optional<Note>> saying = text -> Optional.of(Note.of(
                file, location, FrontMatter.empty().with(Keys.ID, "port").withBody(text), Instant.now()));
        Crib.forCommand(new Environment(home.variables, shop, Clock.systemUTC()), false)
                .subscribers()
                .announce(List.of(
                        new Change(file, Optional.empty(), saying.apply("Port 1"), false),
                        new Change(file, saying.apply("Port 1"), saying.apply("Port 2"), false),
                        new Change(file, saying.apply("Port 2"), saying.apply("Port 3"), false)));
        assertThat(window.beforeCommand("ls").context())
                .isEqualTo("<crib-memory>\nChanged outside this conversation:\n- [port fact, "
                        + Dates.day(Instant.now()) + "] is new: Port 3\n</crib-memory>");
    }

    @Test
    void aPurgeDoesNotWaitForASyncAndLeavesNoNotice() {
        Path remote = home.root.resolve("remote.git");
        home.git(home.root, "init", "-q", "--bare", remote.toString());
        crib("sync", "init", remote.toString());
        crib("sync", "pause");
        Session window = home.started(shop);
        String id = save("The kestrel account is overdrawn");
        crib("sync");
        Locks.run(
                home.store().resolve("local/sync.lock"),
                () -> CompletableFuture.runAsync(() -> crib("forget", "--purge", id))
                        .join());
        assertThat(window.beforeCommand("ls").context()).isEmpty();
        crib("sync");
        assertThat(home.filesHolding("kestrel")).isEmpty();
        assertThat(home.git(home.store().resolve("state/remote.git"), "log", "--all", "-p"))
                .doesNotContain("kestrel");
    }

    @Test
    void timeThatPassesLapsesAHandoffAndAgesAFact() {
        crib("handoff", "Finish the tax tables");
        String id = save("The osprey host is slow");
        home.passTime(Duration.ofDays(365));
        assertThat(crib("handoff").out()).isEqualTo("No handoff is pending.\n");
        assertThat(home.json("show", id).path("confidence").asDouble()).isEqualTo(0.35);
    }

    private static String seen(String note, int days) {
        return IntStream.range(0, days)
                .mapToObj(day -> Json.write(new Feedback.Event(
                                note + "-" + day,
                                new NoteId(note),
                                Feedback.Signal.SEEN,
                                Instant.now().minus(Duration.ofDays(day))))
                        + "\n")
                .collect(joining());
    }
}
