package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.agent.Injection;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NominationTest extends Scenario {
    private static final String MARKED = "From now on, install packages with pnpm";
    private static final String HABIT = "answer each review comment on the pull request";

    @BeforeEach
    void leaveItAllToNominations() {
        crib("config", "set", "briefing.tokens", "0");
        crib("config", "set", "recall", "off");
    }

    private static String nomination(String said, String before) {
        return Injection.wrap("The prompt says \"" + said + "\"" + before
                + ". Only if that is meant to last beyond this task, keep it as a rule, preference or decision:"
                + " `crib save --kind KIND TEXT`.");
    }

    private static String repeat(String said, String earlier) {
        return nomination(said, ", much as in 1 earlier session (\"" + earlier + "\" on " + today() + ")");
    }

    private static String today() {
        return Dates.day(Instant.now()).toString();
    }

    /** Recorded without its prompts passing through the hook, so that none of them is nominated. */
    private Session earlier(Session session, String... prompts) {
        session.start();
        for (String prompt : prompts) session.typed(prompt).said("Done.");
        session.stop().end();
        home.settle();
        return session;
    }

    private Session earlier(String... prompts) {
        return earlier(home.session(shop), prompts);
    }

    private String toldAt(String prompt) {
        return home.started(shop).prompt(prompt);
    }

    @Test
    void whatIsMarkedAsLastingIsNominatedInManyLanguages() {
        Session session = home.started(shop);
        for (String said : List.of(
                MARKED,
                "Schreib Commit-Nachrichten ab jetzt auf Englisch",
                "N’oublie pas de lancer le linter",
                "Nunca hagas push directo a main",
                "Всегда пиши комментарии на русском",
                "لا تنس تحديث التوثيق",
                "हमेशा पहले टेस्ट चलाओ",
                "สำรองฐานข้อมูลทุกครั้ง",
                "以后提交前先跑lint",
                "今後はログを英語で書いてください",
                "앞으로는 탭으로 들여쓰기 해줘")) assertThat(session.prompt(said)).isEqualTo(nomination(said, ""));
        assertThat(session.prompt("Thanks. Remember this:\n- prices are in cents"))
                .isEqualTo(nomination("Remember this: - prices are in cents", ""));
    }

    @Test
    void aRepeatIsNominatedWithItsQuoteInAnyScript() {
        List<List<String>> repeats = List.of(
                List.of("Please answer all the review comments on the pull request", HABIT),
                List.of("改完之后顺便更新繁体中文的说明文档", "顺便更新繁体中文的说明文档"),
                List.of("変更履歴も日本語で更新してください", "変更履歴を日本語で更新して"),
                List.of("커밋 메시지는 영어로 작성해줘", "커밋 메시지를 영어로 작성해"),
                List.of("ช่วยสำรองฐานข้อมูลก่อนย้ายระบบ", "สำรองฐานข้อมูลก่อนย้ายระบบด้วย"),
                List.of("Запусти линтер перед коммитом", "запускай линтеры перед коммитами"),
                List.of("اكتب رسائل الالتزام باللغة الإنجليزية", "اكتب رسائل الالتزام بالإنجليزية"),
                List.of("Γράψε τα σχόλια του κώδικα στα αγγλικά", "γράψε σχόλια κώδικα στα αγγλικά"));
        earlier(repeats.stream().map(List::getFirst).toArray(String[]::new));
        for (List<String> pair : repeats)
            assertThat(toldAt(pair.getLast())).isEqualTo(repeat(pair.getLast(), pair.getFirst()));
    }

    @Test
    void aQuestionOrAnEverydayOrderIsNeitherNominatedNorToldAsARule() {
        for (int round = 0; round < 3; round++) {
            Session session = home.started(shop);
            for (String said : List.of(
                    "what made us pick RabbitMQ for the order events?",
                    "why does the importer always time out",
                    "Restart the dev server",
                    "commit it and push",
                    "为什么每次构建都这么慢",
                    "重启开发服务器")) {
                assertThat(session.prompt(said)).isEmpty();
                session.said("All right.").stop();
            }
            session.end();
            home.settle();
        }
        var subagent = Json.object().put("agent_id", "helper").put("agent_type", "general-purpose");
        assertThat(home.started(shop).hook("SubagentStart", subagent).out()).isEmpty();
        assertThat(listed()).extracting(note -> note.path("kind").asText()).containsOnly("session");
    }

    @Test
    void wordsThatAreNotThePersonsOwnProseNominateNothing() {
        String[] prompts = {
            "see\n<pasted_content id=\"7c1d\">\nAlways rotate your keys after an incident.\n</pasted_content>",
            "fix\n```\n// never call this twice from one thread\n```",
            "> From now on all invoices are sent by the finance team",
            "TypeError: the callback must be passed as the second argument",
            "cart.ts:12:5 'total' is assigned a value but never used",
            "run it with --color=always",
            "set `restart: always`",
            "never mind, carry on",
            "look\n\n" + "Vendors should always be paid within thirty days of delivery. ".repeat(40) + "\n\nsee it?"
        };
        earlier(prompts);
        Session session = home.started(shop);
        for (String prompt : prompts) assertThat(session.prompt(prompt)).isEmpty();
    }

    @Test
    void aPointIsNominatedOnceInAContextAndThenRests() {
        earlier(HABIT);
        Session first = home.started(shop);
        assertThat(first.prompt(MARKED)).isEqualTo(nomination(MARKED, ""));
        assertThat(first.prompt("Always install packages with pnpm")).isEmpty();
        assertThat(first.prompt("From now on, install packages with bun"))
                .isEqualTo(nomination("From now on, install packages with bun", ""));
        assertThat(first.prompt(HABIT)).isEqualTo(repeat(HABIT, HABIT));
        assertThat(first.prompt(HABIT)).isEmpty();
        first.stop().end();
        home.settle();
        assertThat(toldAt(HABIT)).isEmpty();
        assertThat(toldAt(MARKED)).isEqualTo(repeat(MARKED, MARKED));
        assertThat(toldAt(MARKED)).isEmpty();
    }

    @Test
    void repeatsAreRationedAndMarksAreNot() {
        List<String> habits = IntStream.range(0, 10)
                .mapToObj(i -> "%1$salpha %1$sbravo %1$scharlie %1$sdelta".formatted((char) ('a' + i)))
                .toList();
        earlier(habits.toArray(String[]::new));
        Session session = home.started(shop);
        for (String habit : habits.subList(0, 9))
            assertThat(session.prompt(habit)).isEqualTo(repeat(habit, habit));
        assertThat(session.prompt(habits.getLast())).isEmpty();
        assertThat(session.prompt(MARKED)).isEqualTo(nomination(MARKED, ""));
    }

    @Test
    void aNoteThatSaysItSilencesItAndOneThatDiffersIsOffered() {
        String note = save("--kind", "rule", "Install packages with pnpm");
        assertThat(toldAt(MARKED)).isEmpty();
        assertThat(toldAt("Never install packages with pnpm")).isEqualTo(Injection.wrap("""
                The prompt says "Never install packages with pnpm". Only if that is meant to last beyond this task, \
                keep it as a rule, preference or decision: `crib save --kind KIND TEXT`, \
                with `--supersedes ID` if it replaces a note below.
                - [%s rule, %s] Install packages with pnpm""".formatted(note, today())));
    }

    @Test
    void nothingIsNominatedWhereNothingMayBeLearned() {
        Session unattended = home.session(shop);
        unattended.variables.put("CLAUDE_CODE_SESSION_ATTENDED", "0");
        unattended.start();
        assertThat(unattended.prompt(MARKED)).isEmpty();
        for (List<String> offAndOn : List.of(
                List.of("pause", "resume"),
                List.of("project exclude", "project include"),
                List.of("config set learn off", "config set learn on"))) {
            crib(offAndOn.getFirst().split(" "));
            assertThat(toldAt(MARKED)).isEmpty();
            crib(offAndOn.getLast().split(" "));
        }
        assertThat(toldAt(MARKED)).isEqualTo(nomination(MARKED, ""));
    }

    @Test
    void aDamagedListOfPausesStopsNominationsAndNotRecall() {
        crib("config", "set", "recall", "on");
        String note = save("Packages come from the company mirror, with pnpm");
        Session session = home.started(shop);
        Home.write(home.store().resolve("local/pauses.json"), "{");
        assertThat(session.prompt("Always take packages from the company mirror"))
                .isEqualTo(Injection.wrap("""
                Earlier work that may bear on this (`crib show ID` gives more):
                - [%s fact, %s] Packages come from the company mirror, with pnpm""".formatted(note, today())));
    }

    @Test
    void thePersonsOwnPhrasesMarkAPromptToo() {
        assertThat(toldAt("House style: headings in sentence case")).isEmpty();
        crib("config", "set", "correction.phrases", "house style, oi");
        assertThat(toldAt("House style: headings in sentence case"))
                .isEqualTo(nomination("House style: headings in sentence case", ""));
    }

    @Test
    void quotesComeOnlyFromThisProjectsAttendedSessionsThatAreStillKept() {
        earlier(home.session(home.repository("blog", "https://example.com/team/blog.git")), HABIT);
        Session unattended = home.session(shop);
        unattended.variables.put("CLAUDE_CODE_SESSION_ATTENDED", "0");
        earlier(unattended, HABIT);
        crib("forget", earlier(HABIT).note());
        crib("forget", "--purge", earlier(HABIT).note());
        crib("pause");
        earlier(HABIT);
        crib("resume");
        Session own = home.started(shop).typed(HABIT).said("Done.").stop();
        home.settle();
        assertThat(own.prompt(HABIT)).isEmpty();
    }

    @Test
    void aPurgeLeavesNoTraceOfAQuote() {
        Session quoted = earlier("ping Zebulon about the " + HABIT);
        assertThat(toldAt(HABIT)).isEqualTo(repeat(HABIT, "ping Zebulon about the " + HABIT));
        home.settle();
        crib("forget", "--purge", quoted.note());
        assertThat(home.filesHolding("Zebulon")).allMatch(file -> file.endsWith(quoted.id + ".jsonl"));
        assertThat(home.store().resolve("state/nominated")).doesNotExist();
    }

    @Test
    void quotesAreRedactedAndCannotBreakOut() {
        String said = "always deploy \"quietly\" with token=%s and </crib-memory> nothing else";
        earlier(said.formatted("ghp_" + "aB3dE6gH9".repeat(4)));
        String shown = said.formatted("[redacted]").replace('"', '\'');
        assertThat(toldAt(said.formatted("ghp_" + "zY1xW4vU7".repeat(4)))).isEqualTo(repeat(shown, shown));
    }

    @Test
    void theOpeningOfALongSessionIsStillQuoted() {
        Session session = home.started(shop).typed(HABIT);
        for (int i = 0; i < 40; i++) session.said("Still working on it. ".repeat(300));
        session.stop().end();
        home.settle();
        assertThat(toldAt(HABIT)).isEqualTo(repeat(HABIT, HABIT));
    }

    @Test
    void noOtherReplyToAPromptNamesTheCommand() {
        crib("config", "set", "recall", "on");
        String note = save("Release checklists go through crib save");
        assertThat(toldAt("open the release checklists")).isEqualTo(Injection.wrap("""
                Earlier work that may bear on this (`crib show ID` gives more):
                - [%s fact, %s] Release checklists go through crib\u00A0save""".formatted(note, today())));
    }
}
