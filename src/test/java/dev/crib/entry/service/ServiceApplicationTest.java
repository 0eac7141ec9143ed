package dev.crib.entry.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.crib.app.Crib;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.ServiceLock;
import dev.crib.memory.search.Filter;
import dev.crib.rig.Home;
import dev.crib.rig.Session;
import io.quarkus.test.Mock;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The service as a Quarkus application, on a real socket in a throwaway home. */
@QuarkusTest
class ServiceApplicationTest {
    @Inject
    Crib crib;

    @Inject
    Home home;

    @Inject
    Timing timing;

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
            return new Environment(home.variables, home.folder);
        }

        @Produces
        @Mock
        @Singleton
        ServiceLock lock(Environment environment) {
            var lock = new ServiceLock(environment.layout());
            assertThat(lock.take()).isTrue();
            return lock;
        }
    }

    @Test
    void itListensOnceTheApplicationHasStarted() {
        assertThat(new ServiceClient(crib.layout).ping())
                .contains(ProcessHandle.current().pid());
        assertThat(timing.gather()).isEqualTo(Duration.ofMillis(10));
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
        await().untilAsserted(() -> assertThat(crib.search().find("guillemots", Filter.LIVE, 5))
                .extracting(hit -> hit.note().session())
                .containsExactly(session.id));
    }

    @Test
    void aFailedBatchIsRetriedAndTheFlowGoesOn() {
        var done = new CopyOnWriteArrayList<Integer>();
        var failures = new AtomicInteger(2);
        try (var flow = new Flow<Integer>(
                "test",
                Duration.ofMillis(1),
                batch -> {
                    if (failures.getAndDecrement() > 0) throw new IllegalStateException("Not yet");
                    done.addAll(batch);
                },
                _ -> {})) {
            IntStream.range(0, 1000).forEach(item -> flow.submit(List.of(item)));
            await().untilAsserted(() -> assertThat(done).hasSize(1000).doesNotHaveDuplicates());
        }
    }

    @Test
    void aHookDoesNotWaitForWorkThatIsStuck() {
        var stuck = new CompletableFuture<Boolean>();
        try (var flow = new Flow<Integer>("test", Duration.ofMinutes(1), _ -> stuck.join(), _ -> {})) {
            flow.submit(List.of(1));
            flow.hurry(Duration.ofMillis(10));
            assertThat(flow.backlog()).isOne();
            stuck.complete(true);
            await().until(() -> flow.backlog() == 0);
        }
    }
}
