package dev.crib.app;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.crib.agent.Agents;
import dev.crib.agent.Setup;
import dev.crib.base.system.Autostart;
import dev.crib.base.system.Config;
import dev.crib.base.system.ConfigFile;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Finding;
import dev.crib.base.system.Log;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.system.Setting;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Crib's place on this machine: in the agents, in its settings, and as a service. */
public record Installation(Environment environment, NoteStore store, ConfigFile settings, Agents agents) {
    /** {@code autostart} is the file by which it starts at login. */
    public record Service(
            boolean running, Optional<Long> pid, @JsonIgnore Optional<Path> autostart) {}

    public Path agentFolder() {
        return agents.first().files().root();
    }

    public Path program() {
        return environment.program();
    }

    /** True while another copy of Crib serves the agent. */
    public boolean isIdle() {
        return agents.first().isServedElsewhere(store.layout());
    }

    public List<String> predecessors() {
        return fromEachAgent(Setup::predecessors);
    }

    /** Returns what the person should know, as {@link #uninstall} does. */
    public List<String> install(Setup.Options options) {
        return fromEachAgent(setup -> setup.install(options));
    }

    public List<String> uninstall() {
        List<String> remarks = fromEachAgent(Setup::uninstall);
        autostart().disable();
        // Agreement to spend does not outlast the installation.
        if (isStored(Setting.REFLECT_AUTO)) set(Setting.REFLECT_AUTO, null);
        if (!store.disk().isPreview()) stopService();
        return remarks;
    }

    public void writePlugin(String folder) {
        setups().forEach(setup -> setup.writePlugin(environment.resolve(folder)));
    }

    public Config.Value setting(Setting setting) {
        return settings.under(environment).describe(setting);
    }

    public boolean isStored(Setting setting) {
        return settings.under(environment).file().containsKey(setting);
    }

    public List<String> settingFaults() {
        return settings.faults();
    }

    /** With null, it returns to its default. */
    public Config.Value set(Setting setting, @Nullable String value) {
        store.change(_ -> settings.set(setting, value));
        if (setting == Setting.SERVICE && !wantsService()) stopService();
        return setting(setting);
    }

    public Service service() {
        Optional<Long> pid = control().ping();
        return new Service(pid.isPresent(), pid, Optional.of(autostart().file()).filter(Files::exists));
    }

    /** Returns once it has caught up. */
    public void startService() {
        control().start();
        new ServiceClient(store.layout()).settle();
    }

    public void stopService() {
        control().stop();
    }

    /** For a hook that got no answer. It does not wait. */
    public void reviveService(boolean retiring) {
        if (wantsService()) control().revive(retiring);
    }

    public void startAtLogin(boolean enabled) {
        if (enabled) {
            stopService();
            autostart().enable();
            control().start();
        } else autostart().disable();
    }

    List<Finding> check() {
        var findings = new ArrayList<>(fromEachAgent(Setup::check));
        Path log = new Log(store.layout()).file();
        if (wantsService() && control().failsToStart())
            findings.add(Finding.fixable("service", "it has failed to start; the log is " + log, control()::start));
        for (String fault : settings.faults())
            findings.add(Finding.of("settings", fault, "edit " + store.layout().config()));
        return findings;
    }

    private <T> List<T> fromEachAgent(Function<Setup, List<T>> ask) {
        return setups().map(ask).flatMap(List::stream).toList();
    }

    private boolean wantsService() {
        return settings.under(environment).isOn(Setting.SERVICE);
    }

    private Stream<Setup> setups() {
        return agents.all().stream().map(agent -> agent.setup(store.layout(), store.disk()));
    }

    private Autostart autostart() {
        return new Autostart(environment, store.layout(), agentFolder(), store.disk());
    }

    private ServiceControl control() {
        var folders = new HashMap<String, String>();
        agents.all().forEach(agent -> folders.putAll(agent.files().variables()));
        return new ServiceControl(environment, store.layout(), folders);
    }
}
