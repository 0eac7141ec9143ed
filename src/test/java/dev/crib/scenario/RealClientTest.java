package dev.crib.scenario;

import static dev.crib.rig.RealClient.bash;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.agent.claude.SlashCommands;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.OnBinary;
import dev.crib.rig.RealClient;
import dev.crib.rig.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@OnBinary
@Tag("tools")
@EnabledOnOs(OS.LINUX)
class RealClientTest extends Scenario {
    private static final String HOSTILE = "it's \"quoted\", `touch pwned` and $(touch pwned)";

    @Test
    void theModelSeesTheLastConversationItsOwnCompactedWorkAndAHandoff() {
        moveInto("Sam O'Neil 測試");
        RealClient client = new RealClient(home).install();
        RealClient.Talk first = client.talk(
                List.of("Port the importer to streaming so that big files fit", "/compact", "/handoff " + HOSTILE),
                List.of(
                        "The importer streams its input now. We decided to keep the old parser for tiny files.",
                        Json.object()
                                .put("when", "Tool calls will be rejected")
                                .put("text", "<summary>Some work was done.</summary>"),
                        bash("crib handoff - <<'CRIB_TEXT'\nNext: handle gzip input. " + HOSTILE + "\nCRIB_TEXT"),
                        "The handoff has been written."));
        assertThat(first.saw(0)).doesNotContain("<crib-memory>\n");
        assertThat(first.saw(-1))
                .contains(
                        "before it was compacted",
                        "Goal: Port the importer to streaming",
                        "keep the old parser",
                        HOSTILE,
                        "Handed off as")
                .doesNotContain("Changed outside");
        assertThat(first.denials()).isEmpty();

        RealClient.Talk second =
                client.talk(List.of("Where were we?"), List.of(bash("crib pause"), "With the importer."));
        assertThat(second.saw(0))
                .contains(
                        "Where work left off", "Port the importer to streaming", "Next: handle gzip input. " + HOSTILE);
        assertThat(second.denials()).hasSize(1);
        assertThat(shop.resolve("pwned")).doesNotExist();
        assertThat(client.crib("status", "--json"))
                .contains("\"capture\": \"on\"", "\"sessions\": 2", "\"problems\": []");
    }

    @Test
    void theModelSavesAndSearchesOverMcpAndRecallReachesItAndItsSubagents() {
        RealClient client = new RealClient(home).install();
        client.crib("config", "set", "briefing.tokens", "0");
        RealClient.Talk first = client.talk(
                List.of("Remember the webhook rule"),
                List.of(
                        RealClient.tool(
                                "mcp__crib__save",
                                Json.object()
                                        .put("kind", "rule")
                                        .put("text", "Verify Stripe webhooks against the raw body")),
                        RealClient.tool("mcp__crib__search", Json.object().put("query", "stripe")),
                        "Saved."));
        assertThat(first.saw(-1)).contains("Saved ", " rule, ");
        assertThat(first.denials()).isEmpty();

        RealClient.Talk second = client.talk(
                List.of("Why do stripe webhooks fail to verify?"),
                List.of(
                        RealClient.tool(
                                "Agent",
                                Json.object()
                                        .put("description", "Look")
                                        .put("prompt", "Look around")
                                        .put("subagent_type", "general-purpose")
                                        .put("run_in_background", false)),
                        "Nothing here.",
                        "Done."));
        assertThat(second.saw(0)).contains("may bear on this", "against the raw body");
        assertThat(second.saw(1)).contains("Look around", "rules and preferences", "against the raw body");
    }

    @Test
    void aMistakeMadeOnceIsCaughtNextTimeAndARuleBecomesAGuard() {
        RealClient client = new RealClient(home).install();
        client.interactively()
                .talk(
                        List.of("Show the last commit", "No, never use npm in this project"),
                        List.of(
                                bash("git show HEAD --no-stat"),
                                bash("git show HEAD"),
                                "I would install with npm next.",
                                "Understood."),
                        "--allowedTools",
                        "Bash");
        String id = Json.lenient(client.crib("rules", "add", "--json", "Install with pnpm, never npm"))
                .path("id")
                .asText();
        client.crib("rules", "enforce", id, "--pattern", "^npm ", "--action", "deny");

        RealClient.Talk next = client.talk(
                List.of("Carry on"),
                List.of(bash("git show --no-stat 2>&1 | head"), bash("npm --version > ran"), "Stopped."),
                "--allowedTools",
                "Bash");
        assertThat(next.saw(1)).contains("This error has come up before", "It works without `--no-stat`.");
        assertThat(next.saw(2)).contains("goes against the user's rule " + id);
        assertThat(shop.resolve("ran")).doesNotExist();
    }

    @Test
    void everyCommandInBothLanguagesTakesHostileArgumentsAndNeedsNoPrompt() {
        RealClient client = new RealClient(home).install("--lang", "zh");
        List<String> names = SlashCommands.NAMES.stream().sorted().toList();
        var replies = new ArrayList<Object>();
        int calls = 0;
        for (String name : names) {
            // The scripted model does as each command says: its heredoc if it has one, else the first command that it
            // names.
            String source = Io.text(home.claude().resolve("commands/" + name + ".md"));
            Matcher command = Pattern.compile("(?m)^(crib .*<<'CRIB_TEXT')$").matcher(source);
            Matcher plain = Pattern.compile(
                            "`(crib (?:backup|sync|sync status|check|status|state|reflect|stats)(?: --\\w+)?)`")
                    .matcher(source);
            if (command.find())
                replies.add(bash(command.group(1) + "\nProblem: " + HOSTILE + "\nFix: none\nCRIB_TEXT"));
            else if (plain.find()) replies.add(bash(plain.group(1)));
            calls = replies.size() - names.indexOf(name);
            replies.add("Done.");
        }
        RealClient.Talk talk = client.talk(
                names.stream().map(name -> "/" + name + " " + HOSTILE).toList(), replies);
        assertThat(calls).as("every command but /overview, twice, runs Crib").isEqualTo(names.size() - 2);
        assertThat(talk.denials()).isEmpty();
        assertThat(talk.saw(-1))
                .contains("| /bb-pause |", "| /暫停同步 |", "Learned ", "Handed off as")
                .doesNotContain("command not found", "Unexpected fault");
        assertThat(shop.resolve("pwned")).doesNotExist();
    }

    @Test
    void thePluginValidatesWorksAndNeverDoublesUp() {
        var client = new RealClient(home);
        assertThat(client.claude("plugin", "validate", client.installed().toString()))
                .containsIgnoringCase("passed");
        client.claude("plugin", "marketplace", "add", client.installed().toString());
        client.claude("plugin", "install", "crib@crib");
        RealClient.Talk first = client.talk(
                List.of("/crib:save cents"),
                List.of(bash("crib save - <<'CRIB_TEXT'\nPrices are stored in cents\nCRIB_TEXT"), "Saved."));
        assertThat(first.denials()).isEmpty();
        assertThat(client.talk(List.of("Hello"), List.of("Hello.")).saw(0))
                .containsOnlyOnce("Prices are stored in cents");
        client.install();
        assertThat(client.talk(List.of("Hello"), List.of("Hello.")).saw(0))
                .containsOnlyOnce("Prices are stored in cents");
    }
}
