package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardsTest extends Scenario {
    private static final String TOKEN = "ghp_" + "q7Zr".repeat(9);

    private Run writing(Session session, String file) {
        return session.hook(
                "PreToolUse",
                Session.tool(
                        "Write",
                        Json.object().put("file_path", shop.resolve(file).toString())));
    }

    private void commit(String file, String text) {
        Home.write(shop.resolve(file), text);
        home.git(shop, "add", "-A");
        home.git(shop, "commit", "-qm", "Change");
    }

    @Test
    void writingASensitiveFileAsksAndWithNobodyThereWarns() {
        Session session = home.started(shop);
        assertThat(Stream.of(".env", ".env.production", "certs/site.KEY", "id_ed25519", "credentials.json"))
                .allSatisfy(
                        file -> assertThat(writing(session, file).decision()).isEqualTo("ask"));
        assertThat(Stream.of(
                        ".env.example",
                        ".env.local.sample",
                        "id_ed25519.pub",
                        "src/credentials.go",
                        "environment.ts",
                        "keyboard.js"))
                .allSatisfy(file -> assertThat(writing(session, file).out()).isEmpty());
        assertThat(session.beforeCommand("echo A=1 >> .env").decision()).isEqualTo("ask");
        session.variables.put("CLAUDE_CODE_SESSION_ATTENDED", "0");
        assertThat(writing(session, ".env").out())
                .contains("usually holds secrets")
                .doesNotContain("permissionDecision");
        crib("config", "set", "guard.sensitive-files", "off");
        assertThat(writing(session, ".env").out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push -f",
                "git push origin main --force",
                "git push origin +main",
                "git -C ../shop push -uf origin HEAD",
                "make && /usr/bin/git -c a=b push --force-with-lease=main origin tax:refs/heads/main",
                "git push origin :main",
                "bash -lc \"git push origin main -f\"",
                "git pf",
                "(cd ~/shop; git push --mirror)"
            })
    void aForcePushToTheDefaultBranchAsksHoweverItIsSpelled(String command) {
        home.git(shop, "config", "alias.pf", "push --force");
        assertThat(home.started(shop).beforeCommand(command).out()).contains("\"ask\"", "rewrites main");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push",
                "git push -f origin tax",
                "git push origin main && rm -f x",
                "echo git push -f",
                "git commit -m 'never git push -f'",
                "git stash push -f",
                "git push -f --dry-run",
                "cat <<E\ngit push -f\nE"
            })
    void otherPushesAndMentionsPass(String command) {
        commit("test.py", "password = 'test'\n");
        assertThat(home.started(shop).beforeCommand(command).out()).isEmpty();
    }

    @Test
    void onlyASecretInOutgoingCommitsAsksAndTheRepositoryIsUntouched() {
        Session session = home.started(shop);
        commit("config.js", "key = '" + TOKEN + "'\n");
        commit("config.js", "key = env.KEY\n");
        Map<String, String> before = Home.snapshot(shop);
        assertThat(session.beforeCommand("git push").out())
                .contains("\"ask\"", "config.js")
                .doesNotContain(TOKEN);
        assertThat(Home.snapshot(shop)).isEqualTo(before);
        home.git(shop, "update-ref", "refs/remotes/origin/main", "HEAD");
        Home.write(shop.resolve(".env"), "A=1");
        assertThat(session.beforeCommand("git commit -am x && git push").out()).isEmpty();
        assertThat(session.beforeCommand("git add -A && git commit -m x && git push")
                        .out())
                .contains("\"ask\"", ".env");
    }
}
