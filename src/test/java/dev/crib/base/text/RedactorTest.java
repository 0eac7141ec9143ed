package dev.crib.base.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.rig.Secrets;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
    static Stream<Secrets.Secret> secrets() {
        return Secrets.all().stream();
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void aSecretIsRemovedAndItsSurroundingsStay(Secrets.Secret secret) {
        assertThat(Redactor.redact("Before\n" + secret.text() + "\nafter"))
                .doesNotContain(secret.telltale())
                .contains(Redactor.MARK)
                .startsWith("Before\n")
                .endsWith("\nafter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "commit 394f81f2c1d0a9e8b7c6d5e4f3a2b1c0d9e8f7a6",
                "id 0276a600-2f22-4d2b-844c-3feb9c5aa108",
                "/srv/app/secret/token.txt",
                "sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
                "password = os.Getenv(\"DB_PASSWORD\")",
                "token: string;",
                "input_tokens: 15000",
                "API_KEY=$API_KEY",
                "const token = await getToken(user)",
                "http://localhost:8080/users/@me",
                "git@example.com:team/shop.git",
                "The password is stored hashed.",
                "the task-list-component-with-a-long-name",
                "if password == other {",
                "password: ${{ secrets.DB }}",
                "tests pass: 12 of 12"
            })
    void ordinaryTextIsLeftAlone(String text) {
        assertThat(Redactor.redact(text)).isEqualTo(text);
    }
}
