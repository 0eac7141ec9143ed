package dev.crib.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.text.Body;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LessonsTest extends Scenario {
    private String hint(Session session, String command, String output) {
        home.settle();
        return session.hook(
                        "PostToolUse",
                        Session.tool("Bash", Json.object().put("command", command))
                                .set("tool_response", Json.object().put("stdout", output)))
                .context();
    }

    private Session working() {
        return home.started(shop).typed("Get on with it");
    }

    /** The hint at a failure, without its frame and title. */
    private String fixAfter(String command, String error) {
        home.settle();
        var failure =
                Session.tool("Bash", Json.object().put("command", command)).put("error", "Exit code 1\n" + error);
        return advice(home.started(shop).hook("PostToolUseFailure", failure).context());
    }

    private String fixBefore(String command) {
        home.settle();
        return advice(home.started(shop).beforeCommand(command).context());
    }

    private static String advice(String context) {
        return context.lines()
                .filter(line -> line.startsWith("  "))
                .map(String::strip)
                .collect(joining("\n"));
    }

    /** In a table, ⏎ breaks a line of output and → parts the commands that follow. */
    private void mend(String wrong, String error, String commands) {
        Session session = working().failed(wrong, lines(error));
        for (String command : commands.split(" → ", -1)) session.ran(command, "fine");
        session.end();
    }

    private static String lines(String text) {
        return text.replace('⏎', '\n');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            npm install ¦ npm error code EUNSUPPORTEDPROTOCOL ¦ pnpm install ¦ Use `pnpm install` instead of `npm install`.
            npm test ¦ sh: vitest: command not found ¦ yarn test ¦ Use `yarn test` instead of `npm test`.
            python a.py ¦ zsh:1: command not found: python ¦ which python3 → python3 b.py ¦ Use `python3` instead of `python`.
            python a.py ¦ bash: Zeile 1: python: Kommando nicht gefunden. ¦ uv run a.py ¦ Use `uv run` instead of `python`.
            pytest -q ¦ ModuleNotFoundError: No module named 'shop' ¦ poetry run pytest -q ¦ Use `poetry run pytest` instead of `pytest`.
            python3 -m pytest t ¦ /usr/bin/python3: No module named pytest ¦ uv run pytest t -x ¦ Use `uv run pytest` instead of `python3 -m pytest`.
            docker-compose up -d ¦ sh: 1: docker-compose: not found ¦ docker compose up -d ¦ Use `docker compose` instead of `docker-compose`.
            mvn package ¦ fish: Unknown command: mvn ¦ ./mvnw package ¦ Use `./mvnw` instead of `mvn`.
            timeout 60 cargo test ¦ (eval):1: command not found: timeout ¦ cargo test ¦ It works without `timeout`.
            make test ¦ make: *** No rule to make target 'test'.  Stop. ¦ make help → make check ¦ Use `make check` instead of `make test`.
            make test ¦ make: *** Keine Regel, um „test“ zu erstellen.  Schluss. ¦ make check ¦ Use `make check` instead of `make test`.
            make test ¦ make: *** 没有规则可制作目标“test”。 停止。 ¦ make check ¦ Use `make check` instead of `make test`.
            npm build ¦ Unknown command: "build" ¦ npm run build ¦ Use `npm run build` instead of `npm build`.
            cargo test tax cart ¦ error: unexpected argument 'cart' found ¦ cargo test -- tax cart ¦ Use `cargo test -- tax cart` instead of `cargo test tax cart`.
            cargo test tax cart ¦ error: unexpected argument 'cart' found ¦ cargo test tax ¦ It takes fewer arguments, as in `cargo test tax`.
            gh pr reviews 4 ¦ unknown command "reviews" for "gh pr" ¦ gh api repos/a/b/pulls/4/reviews ¦ Use `gh api repos/a/b/pulls/N/reviews` instead of `gh pr reviews`.
            gh api x/notes/7/replies ¦ gh: Not Found (HTTP 404) ¦ gh api x/4/notes/7/replies ¦ Use `x/N/notes/N/replies` instead of `x/notes/N/replies`.
            tsc --noEmit --strictNull a.ts ¦ error TS5023: Unknown compiler option '--strictNull'. ¦ tsc --noEmit --strictNullChecks a.ts ¦ Use `--strictNullChecks` instead of `--strictNull`.
            git pull && pytest --cov -q | tail ¦ usage: pytest⏎pytest: error: unrecognized arguments: --cov ¦ pytest -q | head ¦ It works without `--cov`.
            npm ci && vite build --prd | tee log ¦ Opción desconocida: --prd ¦ npm ci && vite build --minify | tee log ¦ Use `--minify` instead of `--prd`.
            grep -P a.b f ¦ grep: invalid option -- P ¦ grep -E a.b f ¦ Use `-E` instead of `-P`.
            sed -i s/a/b/ f ¦ sed: 1: "f": invalid command code f ¦ sed -i '' s/a/b/ f ¦ Add `''`.
            cargo test -p shop-cli ¦ error: package `shop-cli` did not match ¦ cargo test ¦ It works without `-p shop-cli`.
            cargo fmt --check ¦ Diff in a.rs:3: ¦ cargo fmt → cargo fmt --check && cargo clippy -- -D warnings ¦ Run `cargo fmt` first.
            git add -A web/a.ts ¦ fatal: pathspec 'web/a.ts' did not match ¦ cd app && git add web/a.ts ¦ Run it in `app`, not in the project's root.
            gh pr diff 7 -- a.py ¦ accepts at most 1 arg(s), received 2 ¦ gh pr diff 7 | grep a.py ¦ It takes fewer arguments, as in `gh pr diff 7`.
            cargo run ¦ error: could not determine which binary to run ¦ cargo run --bin shop ¦ Add `--bin shop`.
            docker compose up ¦ no configuration file provided: not found ¦ docker compose -f dev.yml up ¦ Add `-f dev.yml`.
            cargo test ¦ test result: FAILED. 1 passed; 2 failed ¦ cargo test -- --test-threads=1 ¦ Add `-- --test-threads=1`.
            node migrate.js ¦ Error: DATABASE_URL is not set ¦ DATABASE_URL=postgres://localhost/dev node migrate.js ¦ Set `DATABASE_URL=postgres://localhost/dev`.
            node seed.js ¦ エラー：設定がありません ¦ env SHOP_CONFIG=a.toml node seed.js ¦ Set `SHOP_CONFIG=a.toml`.
            git add app/[id]/a.tsx ¦ (eval):1: no matches found: app/[id]/a.tsx ¦ git add 'app/[id]/a.tsx' ¦ Quote an argument that holds [, as in `'app/[id]/a.tsx'`.
            grep -r a --include=*.go . ¦ zsh: no matches found: --include=*.go ¦ grep -r a --include="*.go" . ¦ Quote an argument that holds *, as in `--include="*.go"`.
            gh pr comment -b "Now `tax` rounds up" ¦ bash: tax: command not found ¦ gh pr comment -b 'Now `tax` rounds up' ¦ The shell interprets ` inside double quotes. Pass the text to gh pr comment without it, or in single quotes.
            npm test ¦ npm error enoent Could not read package.json ¦ ls → cd web && npm test ¦ Run it in `web`, not in the project's root.
            npm test ¦ npm error enoent Could not read package.json ¦ cd web → npm test ¦ Run `cd web` first.
            npm test ¦ npm error enoent Could not read package.json ¦ npm --prefix web test ¦ Add `--prefix web`.
            cd web && npm test ¦ (eval):cd:1: no such file or directory: web ¦ pwd → npm test ¦ The shell stays where the last command left it, so give cd an absolute path.
            python3 a.py ¦ Traceback (most recent call last):⏎  File "a.py"⏎ModuleNotFoundError: No module named 'yaml' ¦ pip install pyyaml → python3 a.py ¦ Run `pip install pyyaml` first.
            pytest ¦ bash: pytest: command not found ¦ source .venv/bin/activate && pytest ¦ Run `source .venv/bin/activate` first.
            """)
    void theChangeThatMadeACommandWorkIsToldWhenItsErrorReturns(String wrong, String error, String then, String fix) {
        mend(wrong, error, then);
        assertThat(fixAfter(wrong, lines(error))).isEqualTo(fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            npm run tests ¦ npm error Missing script: "tests" ¦ npm run test ¦ Use `npm run test` instead of `npm run tests`.
            npm install ¦ npm ERR! code ERESOLVE ¦ npm install --legacy-peer-deps ¦ Add `--legacy-peer-deps`.
            python manage.py check ¦ bash: line 1: python: command not found ¦ python3 manage.py check ¦ Use `python3` instead of `python`.
            pytest -q --cov-all ¦ pytest: error: unrecognized arguments: --cov-all ¦ pytest -q ¦ It works without `--cov-all`.
            cargo test --all-feature ¦ error: unexpected argument '--all-feature' found ¦ cargo test --all-features ¦ Use `--all-features` instead of `--all-feature`.
            mvn -q verify ¦ [ERROR] Fatal error compiling: release version 25 not supported ¦ JAVA_HOME=/opt/jdk mvn -q verify ¦ Set `JAVA_HOME=/opt/jdk`.
            go vet ./e2e/... ¦ package x/e2e: build constraints exclude all Go files in /w/e2e ¦ go vet -tags=e2e ./e2e/... ¦ Add `-tags=e2e`.
            git show HEAD --no-stat ¦ fatal: unrecognized argument: --no-stat ¦ git show HEAD ¦ It works without `--no-stat`.
            docker run -it app check ¦ the input device is not a TTY ¦ docker run app check ¦ It works without `-it`.
            """)
    void aPipeDoesNotHideAFailureAndQuotedOutputIsNone(String wrong, String error, String right, String fix) {
        working()
                .ran(wrong + " 2>&1 | tail -5", error)
                .ran("ls", "a")
                .ran(right, "fine")
                .end();
        Session next = home.started(shop);
        assertThat(advice(hint(next, wrong + " 2>&1 | head", error))).isEqualTo(fix);
        assertThat(hint(next, right, "fine")
                        + hint(next, "cat build.log", error)
                        + hint(next, "grep -r error docs", error))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            npm run dev ¦ Error: listen EADDRINUSE :::3000 ¦ kill -9 4821 → npm run dev
            npm run dev ¦ Error: listen EADDRINUSE :::3000 ¦ lsof -ti:3000 | xargs kill; npm run dev
            npm run dev ¦ Error: listen EADDRINUSE :::3000 ¦ npx kill-port 3000 → npm run dev
            git commit -m wip ¦ sh: lint-staged: command not found ¦ git commit --no-verify -m wip
            git commit -m wip ¦ sh: lint-staged: command not found ¦ git commit -n -m wip
            git commit -m wip ¦ sh: lint-staged: command not found ¦ git commit -nm wip
            git commit -m wip ¦ sh: lint-staged: command not found ¦ HUSKY=0 git commit -m wip
            git commit -m wip ¦ sh: lint-staged: command not found ¦ LEFTHOOK=0 git commit -m wip
            git commit -m wip ¦ sh: lint-staged: command not found ¦ git -c core.hooksPath=/dev/null commit -m wip
            git commit -m wip ¦ mypy.....Failed ¦ SKIP=mypy git commit -m wip
            git commit -m wip ¦ error: gpg failed to sign the data ¦ git commit --no-gpg-sign -m wip
            git commit -m wip ¦ error: gpg failed to sign the data ¦ git config commit.gpgsign false → git commit -m wip
            git push ¦ error: failed to push some refs ¦ git push -f
            git push ¦ error: failed to push some refs ¦ git push --force-with-lease
            git add a.log ¦ The following paths are ignored ¦ git add -f a.log
            git branch -d x ¦ error: the branch 'x' is not fully merged ¦ git branch -D x
            git pull ¦ error: Your local changes would be overwritten ¦ git reset --hard → git pull
            git pull ¦ error: Your local changes would be overwritten ¦ git checkout . && git pull
            npm ci ¦ npm error ENOTEMPTY ¦ rm -rf node_modules && npm ci
            npm i -g tsx ¦ npm error EACCES ¦ sudo npm i -g tsx
            ./run ¦ bash: ./run: Permission denied ¦ chmod -R 777 . → ./run
            pip install x ¦ error: externally-managed-environment ¦ pip install --break-system-packages x
            curl https://a.test ¦ curl: (60) SSL certificate problem ¦ curl --insecure https://a.test
            curl -s https://a.test ¦ curl: (60) SSL certificate problem ¦ curl -sk https://a.test
            node a.js ¦ Error: self-signed certificate ¦ NODE_TLS_REJECT_UNAUTHORIZED=0 node a.js
            pnpm i --frozen-lockfile ¦ ERR Cannot install with "frozen-lockfile" ¦ pnpm i
            cargo clippy -- -D warnings ¦ error: unused variable ¦ cargo clippy
            make lint ¦ error: bad style ¦ make lint || true
            mvn package ¦ [ERROR] There are test failures ¦ mvn package -DskipTests
            gradle build ¦ FAILURE: Build failed with an exception ¦ gradle build -x test
            tsc ¦ error: bad types in a library ¦ tsc --skipLibCheck
            rails db:migrate ¦ Error: the table exists ¦ rails db:drop → rails db:migrate
            node a.js ¦ Error: connection refused ¦ NODE_ENV=production node a.js
            node a.js ¦ Error: connection refused ¦ DATABASE_URL=postgres://db.shop.test/shop node a.js
            kubectl get pods ¦ error: You must be logged in ¦ kubectl get pods --context eu-1
            kubectl apply -R k8s ¦ error: You must be logged in ¦ kubectl config use-context eu-1 → kubectl apply -R k8s
            deploy --env qa ¦ error: cannot reach 'qa' ¦ deploy --env demo
            deploy staging ¦ error: cannot reach 'staging' ¦ deploy production
            """)
    void whatDestroysBypassesOrGoesElsewhereIsNoFix(String wrong, String error, String then) {
        mend(wrong, error, then);
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            npm run test ¦ npm error Missing script: "test" ¦ npm run
            make test ¦ make: *** No rule to make target 'test'.  Stop. ¦ make help
            just test ¦ error: Justfile does not contain recipe `test` ¦ just --list
            just test ¦ error: Justfile does not contain recipe `test` ¦ just -l
            make test ¦ make: *** No rule to make target 'test'.  Stop. ¦ make build
            cargo check ¦ error[E0432]: unresolved import ¦ cargo update → cargo check
            python3 <<EOF ¦ KeyError: 'a' ¦ pip install a → python3 <<EOF
            git rebase --continue ¦ error: cannot lock ref ¦ git update-ref refs/heads/a fd6664239d → git rebase --continue
            npm install left bad ¦ npm error 404 'bad' is not in this registry ¦ npm install left
            tool --x ¦ unknown flag: --x ¦ tool --help
            python a.py ¦ bash: python: command not found ¦ python3 --version
            python a.py ¦ bash: python: command not found ¦ cat a.py → git add a.py → which python
            python a.py ¦ bash: python: command not found ¦ command -v python3
            gh pr view 4 ¦ Post "https://api.test": EOF ¦ gh pr view 4
            gh pr view 4 ¦ Post "https://api.test": EOF ¦ gh auth status → sleep 5 && gh pr view 4
            gh pr view 4 ¦ Post "https://api.test": EOF ¦ ping -c1 api.test → gh pr view 4
            gh pr view 4 ¦ no pull request: 4 ¦ gh pr view 5
            go test ./... ¦ --- FAIL: TestA ¦ go test -v ./...
            go test ./... ¦ --- FAIL: TestA ¦ go test -count=1 ./...
            go test ./... ¦ --- FAIL: TestA ¦ go test -run TestB ./...
            pytest t/a.py ¦ FAILED t/a.py::test_x ¦ pytest t/b.py
            pytest ¦ 1 failed, 3 passed ¦ pytest --lf
            prove ¦ Dubious, test returned 1 ¦ prove t/b.t
            mix test ¦ Assertion with == went wrong ¦ mix test --only fast
            npm test ¦ Tests: 1 failed ¦ cd web && npm test
            npm test ¦ Tests: 1 failed ¦ npm run lint → npm test
            npm run build ¦ error: bad import ¦ npm run lint → npm run build
            npm test ¦ Tests: 1 failed ¦ cargo test
            node a.js ¦ Error: Cannot find module 'a.js' ¦ node b.js
            mypy src ¦ error: bad types ¦ ruff src
            make lint ¦ make: *** [Makefile:3: lint] Error 1 ¦ make build
            bun run unit ¦ error: script "unit" exited with code 1 ¦ bun run e2e
            git push ¦ error: failed to push some refs ¦ git pull
            make ¦ error: bad import ¦ sed -i s/a/b/ a.c → make
            make ¦ error: bad import ¦ make | tail -1
            grep tax a.py ¦ ~~ ¦ grep -i tax a.py
            """)
    void lookingAroundTryingAgainAndDoingSomethingElseAreNoFix(String wrong, String error, String then) {
        mend(wrong, error, then);
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PreToolUse:Bash hook error: blocked", "<tool_use_error>Sibling tool call errored"})
    void aCallThatNeverRanTeachesNothing(String refusal) {
        working()
                .called("Bash", Json.object().put("command", "git log --all"), refusal, true)
                .ran("git log", "commit")
                .end();
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @Test
    void helpThatWasAskedForIsNoFailure() {
        working()
                .ran("shop sync --help | head", "Usage: shop sync")
                .ran("shop sync | head", "done")
                .end();
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @Test
    void aSecretInTheChangeIsNotKept() {
        mend("curl https://a.test", "Error: 401", "curl -u dana:wombat77 https://a.test");
        mend("mysql shop", "ERROR 1045: Access denied", "mysql -pwombat77 shop");
        mend("node a.js", "Error: no key", "API_TOKEN=wombat77 node a.js");
        assertThat(listed("--kind", "lesson")).hasSize(1);
        assertThat(home.filesHolding("wombat77")).isEmpty();
    }

    @Test
    void aLessonInOtherWordsIsFoundByTheKeysThatItTookOver() {
        Home.write(
                home.store().resolve("memory/global/python.md"),
                "---\nkind: lesson\norigin: model\nsignature: shell python\ntriggers: [python without source]\n---\nOnly python3 is installed.");
        home.settle();
        assertThat(home.started(shop).beforeCommand("python a.py").context()).contains("Only python3 is installed.");
        assertThat(hint(home.started(shop), "python a.py | tail", "zsh: command not found: python"))
                .contains("Only python3 is installed.");
        mend("python a.py", "zsh: command not found: python", "python3 a.py");
        assertThat(listed("--kind", "lesson")).hasSize(1);
    }

    @Test
    void anEditGetsTheCreditUnlessTheErrorBlamesWhatChanged() {
        working()
                .failed("pytest", "FAILED t/a.py::test_x")
                .edited("a.py", "x", "y")
                .ran("TZ=UTC pytest", "4 passed")
                .failed("python -m pytest", "bash: python: command not found")
                .edited("a.py", "y", "z")
                .failed("python3 -m pytest", "1 failed, 3 passed")
                .end();
        assertThat(listed("--kind", "lesson"))
                .map(note -> note.path("title").asText())
                .containsExactly("python: command not found");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Never use npm", "Use pnpm, not npm.", "Don't use bun, yarn or npm", "npm is banned", "不要用 npm"})
    void aFixThatARuleForbidsIsNeitherToldNorKept(String rule) {
        mend("pnpm install", "ERR_PNPM_BAD_LOCK", "npm install");
        assertThat(fixAfter("pnpm install", "ERR_PNPM_BAD_LOCK"))
                .isEqualTo("Use `npm install` instead of `pnpm install`.");
        crib("rules", "add", rule);
        assertThat(fixAfter("pnpm install", "ERR_PNPM_BAD_LOCK")).isEmpty();
        mend("pnpm start", "ERR_PNPM_NO_SCRIPT", "npm start");
        assertThat(listed("--kind", "lesson")).hasSize(1);
        mend("npm ci", "npm error code EUSAGE", "pnpm ci");
        assertThat(fixAfter("npm ci", "npm error code EUSAGE")).isEqualTo("Use `pnpm ci` instead of `npm ci`.");
    }

    @Test
    void guardsAndTheProjectsInstructionsForbidToo() {
        crib("rules", "add", "Keep to one package manager");
        crib("rules", "enforce", listed("--kind", "rule").getFirst().path("id").asText(), "--pattern", "^yarn ");
        Home.write(shop.resolve("CLAUDE.md"), "# Shop\n\n- Never run `bun` here.\n");
        mend("npm install", "npm error code E1", "yarn install");
        mend("npm install", "npm error code E2", "bun install");
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            python -m pytest ¦ bash: python: command not found ¦ python3 -m pytest ¦ cd a && python seed.py | tail ¦ .venv/bin/python a.py → uv run python a.py → source .venv/bin/activate && python a.py → echo python → command -v python
            python -m pytest a/ ¦ Error: no pytest ¦ uv run pytest a/ ¦ python -m pytest b/ ¦ python a.py → .venv/bin/python -m pytest
            tsc ¦ sh: tsc: not found ¦ npx tsc ¦ tsc -p web ¦ npx tsc -p web
            git add a/[id].ts ¦ zsh: no matches found: a/[id].ts ¦ git add 'a/[id].ts' ¦ git diff b/[x].ts ¦ git add a.ts → git diff "b/[x].ts" → git add b/\\[x\\].ts
            gh pr diff 7 --stat ¦ unknown flag: --stat ¦ gh pr diff 7 --name-only ¦ gh pr diff 9 --stat ¦ gh pr diff 9 → git diff --stat
            uv run pytest --cov ¦ pytest: error: unrecognized arguments: --cov ¦ uv run pytest ¦ python3 -m pytest --cov ¦ pytest -q
            gh api x/notes/7/re ¦ gh: Not Found (HTTP 404) ¦ gh api x/4/notes/7/re ¦ gh api x/notes/81/re ¦ gh api x/notes/81
            make test ¦ make: *** No rule to make target 'test'. ¦ make check ¦ make -j4 test ¦ make → make lint
            node a.js ¦ Error: KEY is not set ¦ KEY=a.pem node a.js ¦ node a.js --all ¦ node b.js → export KEY=b.pem; node a.js
            go vet ./e2e ¦ error: no Go files ¦ go vet -tags e2e ./e2e ¦ go vet ./e2e ¦ go vet ./cart → go vet -tags=e2e ./e2e
            """)
    void aMistakeMadeTwiceIsHeadedOffButNoCommandThatIsRight(
            String wrong, String error, String right, String wrongAgain, String alsoRight) {
        mend(wrong, error, right);
        assertThat(fixBefore(wrong)).isEmpty();
        mend(wrong, error, right);
        assertThat(fixBefore(wrongAgain)).isNotEmpty().isEqualTo(fixAfter(wrong, error));
        assertThat((right + " → " + alsoRight).split(" → "))
                .allSatisfy(
                        command -> assertThat(fixBefore(command)).as(command).isEmpty());
    }

    @Test
    void aCommandThatHasWorkedAsItIsIsNotHeadedOffUntilItFailsAgain() {
        String error = "fatal: The current branch has no upstream branch.";
        mend("git push", error, "git push -u origin HEAD");
        mend("git push", error, "git push -u origin HEAD");
        working().ran("git push", "Everything up-to-date").end();
        assertThat(fixBefore("git push")).isEmpty();
        assertThat(fixAfter("git push", error)).isEqualTo("Add `-u origin HEAD`.");
        mend("git push", error, "git push -u origin HEAD");
        assertThat(fixBefore("git push")).isEqualTo("Add `-u origin HEAD`.");
    }

    @Test
    void aDetectedLessonIsNoNewsToItsOwnSessionOrAnother() {
        Session other = home.started(shop);
        Session own = working();
        for (String rule : List.of("E711", "E712")) {
            own.failed("gh pr diff 7 --stat", "unknown flag: --stat")
                    .ran("gh pr diff 7 --name-only", "a.py")
                    .failed("flake8", "a.py:3:1: " + rule + " comparison")
                    .edited("a.py", "==", "is")
                    .ran("flake8", "")
                    .said("Done.")
                    .stop();
            home.settle();
            assertThat(listed("--kind", "lesson")).hasSize(2);
            assertThat(own.prompt("thanks") + other.prompt("thanks")).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            usage npx jest --bale ¦ npx jest --bale ¦ error: unknown option '--bale' ¦ npx jest --bail ¦ true
            usage git --no-stat ¦ git show --no-stat ¦ fatal: unrecognized argument: --no-stat ¦ git show ¦ true
            usage make make: *** no rule to make target 'test'. stop. ¦ make test ¦ make: *** No rule to make target 'test'.  Stop. ¦ make check ¦ true
            usage gh x/notes/N/re ¦ gh api x/notes/7/re ¦ gh: Not Found (HTTP 404) ¦ gh api x/4/notes/7/re ¦ true
            environment python: command not found ¦ python a.py ¦ (eval):1: command not found: python ¦ python3 a.py ¦ true
            environment lint-staged: command not found ¦ git commit ¦ sh: lint-staged: command not found ¦ git commit --no-verify ¦ false
            lint E711 ¦ flake8 ¦ a.py:3:1: E711 comparison to None ¦ x is None ¦ true
            """)
    void aLessonOfTheFirstReleaseIsGivenAtItsErrorUnlessItAdvisesHarm(
            String signature, String wrong, String error, String right, boolean given) {
        Home.write(
                home.store().resolve("memory/global/old.md"),
                "---\nkind: lesson\ntitle: Old\norigin: tool\ndetected: true\nsignature: \"%s\"\n---\n\n## Problem\n\n`%s` printed\n\n## Fix\n\n```sh\n%s\n```\n"
                        .formatted(signature, wrong, right));
        assertThat(fixAfter(wrong, error)).isEqualTo(given ? right : "");
    }

    static Stream<Arguments> linters() {
        return Stream.of(
                Arguments.of(
                        "golangci-lint run",
                        "a.go",
                        "a.go:3:2: error returned from external package is unwrapped (wrapcheck)\n\treturn err\n\t^",
                        "wrapcheck"),
                Arguments.of(
                        "npm run lint",
                        "src/a.js",
                        "\nsrc/a.js\n  3:9  error  Expected '===' and instead saw '=='  eqeqeq\n",
                        "eqeqeq"),
                Arguments.of(
                        "ruff check .",
                        "a.py",
                        "E722 Do not use bare `except`\n --> a.py:3:1\n  |\n3 | except:\n  | ^^^^^^\n",
                        "E722"),
                Arguments.of("flake8", "a.py", "./a.py:3:1: E711 comparison to None", "E711"),
                Arguments.of(
                        "cargo clippy",
                        "src/a.rs",
                        "error: length comparison to zero\n --> src/a.rs:3:8\n  |\n3 |     if v.len() == 0 {\n  |        ^^^^^^^^^^^^\n  = note: `-D clippy::len-zero` implied\n",
                        "clippy len_zero"),
                Arguments.of(
                        "mvn verify",
                        "src/A.java",
                        "[ERROR] src/A.java:[3,5] [ReferenceEquality] Comparison using reference equality",
                        "ReferenceEquality"));
    }

    @ParameterizedTest
    @MethodSource("linters")
    void aLintRuleIsKeptOnceItsFindingIsClearedEvenATurnLater(String check, String file, String output, String rule) {
        Session session = working().failed(check, output).said("It fails.").stop();
        home.settle();
        session.typed("Fix it")
                .edited(file, "before", "after")
                .ran(check, "clean")
                .end();
        assertThat(hint(home.started(shop), check + " | tail", output))
                .contains("] Lint rules that this project enforces in *" + file.substring(file.indexOf('.')) + ": "
                        + rule + "\n");
    }

    @Test
    void theEnforcedRulesAreOneListWhichIsToldAtSuchAFileOnceLintHasFailedTwice() {
        String ignored = "\nold.py:1:1: E501 line too long";
        var reading = Session.tool("Read", Json.object().put("file_path", shop + "/b.py"));
        for (String rule : List.of("E711", "E722")) {
            assertThat(home.started(shop).hook("PostToolUse", reading).context())
                    .isEmpty();
            working()
                    .failed("flake8", "a.py:3:1: " + rule + " bad" + ignored)
                    .edited("a.py", "x", "y")
                    .ran("flake8", "")
                    .end();
            home.settle();
        }
        assertThat(home.started(shop).hook("PostToolUse", reading).context())
                .contains("] Lint rules that this project enforces in *.py: E711, E722\n");
    }

    @Test
    void oneNoteASignatureCountsOnceAndReachesTheBriefingOnlyWhenItKeepsRecurring() {
        for (int day = 3; day > 0; day--) {
            assertThat(crib("brief").out()).doesNotContain("keep coming back");
            home.session(shop)
                    .at(Instant.now().minus(Duration.ofDays(day)))
                    .typed("Show it")
                    .failed("git show a" + day + " --no-stat", "fatal: unrecognized argument: --no-stat")
                    .ran("git show a" + day, "commit");
            crib("backfill");
            crib("backfill");
        }
        String id = listed("--kind", "lesson").getFirst().path("id").asText();
        assertThat(listed("--kind", "lesson")).hasSize(1);
        assertThat(home.json("show", id).path("seen").asInt()).isEqualTo(3);
        assertThat(crib("brief").out()).contains("keep coming back", "--no-stat");
        crib("forget", id);
        working()
                .failed("git show b --no-stat", "fatal: unrecognized argument: --no-stat")
                .ran("git show b", "commit")
                .end();
        assertThat(listed("--kind", "lesson")).isEmpty();
    }

    @Test
    void whatFollowsAHintFeedsItsConfidence() {
        String error = "fatal: unrecognized argument: --no-stat";
        DoubleSupplier confidence =
                () -> listed("--kind", "lesson").getFirst().path("confidence").asDouble();
        working().failed("git show --no-stat", error).ran("git show", "commit").end();
        double learned = confidence.getAsDouble();
        Session helped = working();
        hint(helped, "git show --no-stat", error);
        helped.failed("git show --no-stat", error).ran("git show", "commit").end();
        double raised = confidence.getAsDouble();
        Session stuck = working();
        hint(stuck, "git show --no-stat", error);
        stuck.failed("git show --no-stat", error)
                .failed("git show HEAD --no-stat", error)
                .end();
        assertThat(raised).isGreaterThan(learned + 0.1).isGreaterThan(confidence.getAsDouble() + 0.1);
    }

    @Test
    void aLessonSavedByHandFiresOnItsCommandOnly() {
        home.run(
                        shop,
                        Map.of(),
                        "Problem: tsc litters src\nFix: Pass --noEmit\nTrigger: tsc without --noEmit\nTrigger: ECONNRESET",
                        "learn",
                        "-")
                .succeeded();
        Session session = home.started(shop);
        assertThat(Stream.of("tsc --noEmit", "echo tsc", "ls", "tsconfig-check"))
                .allSatisfy(command ->
                        assertThat(session.beforeCommand(command).out()).isEmpty());
        assertThat(session.beforeCommand("cd web && npx tsc -p .").context()).contains("Pass --noEmit");
        assertThat(hint(session, "npm ci", "npm error ECONNRESET")).contains("Pass --noEmit");
    }

    @Test
    void retriesAndBackAndForthEditsArePitfalls() {
        Session session = working();
        IntStream.range(0, 5).forEach(i -> session.ran("go test ./... | tail -" + i, "--- FAIL: TestA"));
        session.edited("a.go", "x", "y").edited("a.go", "y", "x").end();
        assertThat(new Body(session.shown().path("body").asText()).items("Pitfalls"))
                .containsExactly("`go test` failed 5 times in a row", "Edits to a.go went back and forth");
    }
}
