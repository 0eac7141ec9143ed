package dev.crib.entry.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.ServiceLock;
import dev.crib.rig.Home;
import dev.crib.rig.Session;
import io.quarkus.test.Mock;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import org.junit.jupiter.api.Test;

/** The service as a Quarkus application, on a real socket in a throwaway home. */
@QuarkusTest
class ServiceApplicationTest {

    @Inject
    Home home;

    @Singleton
    static class ThrowawayHome {
        @Produces
        @Singleton
        Home home() {
            return Home.create("home");
        }

        void remove(@Disposes Home home) {
            home.close();
        }

        @Produces
        @Mock
        @Singleton
        Environment environment(Home home) {
            return new Environment(home.variables, home.folder, Clock.systemUTC());
        }

        @Produces
        @Mock
        @Singleton
        ServiceLock lock(Home home) {
            var lock = new ServiceLock(new Layout(home.store()));
            assertThat(lock.take()).isTrue();
            return lock;
        }
    }

    @Test
    void itListensOnceTheApplicationHasStarted() {
        assertThat(new ServiceClient(new Layout(home.store())).ping())
                .contains(ProcessHandle.current().pid());
    }

    @Test
    void aFileEventFlowsThroughTheIndexToAMailbox() {
        Session window = home.started(home.project());
        Home.write(home.store().resolve("memory/global/new/deep/note.md"), "A puffin was here");
        await().untilAsserted(() -> assertThat(Io.list(home.store().resolve("state/mail/" + window.id)))
                .hasSize(1));
        assertThat(window.beforeCommand("ls").context()).contains("A puffin was here");
    }

    @Test
    void aTurnFlowsThroughCaptureToTheIndex() {
        Session session = home.started(home.project()).turn("Count the guillemots on the cliff", "There are nine.");
        await().untilAsserted(() -> assertThat(home.json("search", "guillemots").findValuesAsText("session"))
                .containsExactly(session.id));
    }
}
