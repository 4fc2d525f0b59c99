package dev.skep.hooks;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Analysis;
import dev.skep.api.hook.CatalogFilter;
import dev.skep.api.hook.Compilation;
import dev.skep.api.hook.Hooks;
import dev.skep.api.hook.MetastoreAccess;
import dev.skep.api.hook.StorageHandler;
import dev.skep.api.settings.AuxiliaryJars;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.hooks.audit.AuditEntry;
import dev.skep.hooks.audit.AuditedStatement;
import dev.skep.hooks.metastore.FilterHook;
import dev.skep.hooks.metastore.MetaHook;
import dev.skep.hooks.query.HookedRun;
import dev.skep.hooks.query.QueryHooks;
import dev.skep.hooks.scope.HookSettings;
import java.util.Optional;
import java.util.function.Consumer;

/** Chooses what runs at each hook point. Until a hook is set, it touches none of Hive's classes. */
public final class HiveHooks implements Hooks {
  private static final String NOT_SHOWN = "(not shown)";

  @Override
  public Settings sessionOpening(SessionState session, Settings server) {
    return session.settings().get(HookSettings.SESSION).isEmpty()
        ? session.settings()
        : SessionHooks.run(session, AuxiliaryJars.loader(server));
  }

  @Override
  public Optional<StatementHooks> forStatement(Settings settings) {
    return HookSettings.hasQueryHooks(settings) || !settings.get(HookSettings.AUDIT_FILE).isEmpty()
        ? Optional.of(HiveHooks::prepare)
        : Optional.empty();
  }

  private static CompiledStatement prepare(
      StatementRequest request,
      StatementMonitor monitor,
      Compilation compilation,
      MetastoreAccess metastore) {
    Settings settings = request.session().settings();
    AuditEntry audit = new AuditEntry(request);
    Consumer<String> show =
        text -> {
          audit.text(text);
          monitor.compiling(text);
        };
    try {
      if (HookSettings.hasQueryHooks(settings) && !compilation.bypassesDriver()) {
        QueryHooks hooks = new QueryHooks(request, monitor, metastore);
        String redacted = NOT_SHOWN;
        try {
          redacted = hooks.redact();
        } finally {
          // A redactor's failure may quote the statement, whose words are then all masked.
          show.accept(redacted);
        }
        audit.operation(compilation.parse());
        HookedRun hooked = hooks.compile(compilation);
        return new AuditedStatement(hooked.analysis(), hooked::run, audit);
      }
      // Only the redactors' output may be shown, and they do not run for this statement.
      show.accept(settings.get(HookSettings.REDACTORS).isEmpty() ? request.sql() : NOT_SHOWN);
      audit.operation(compilation.parse());
      Analysis analysis = compilation.analyze(settings, monitor);
      return new AuditedStatement(analysis, () -> analysis.run(settings), audit);
    } catch (RuntimeException | Error e) {
      audit.failed(e);
      throw e;
    }
  }

  @Override
  public void fetchFailed(StatementRequest request, String redactedText, SkepException error) {
    if (!request.session().settings().get(HookSettings.AUDIT_FILE).isEmpty()) {
      AuditEntry audit = new AuditEntry(request);
      audit.text(redactedText);
      audit.operation("FETCH");
      audit.failed(error);
    }
  }

  @Override
  public Optional<CatalogFilter> filter(SessionState session, MetastoreAccess metastore) {
    return HookSettings.hasFilter(session.settings())
        ? Optional.of(FilterHook.load(session, metastore))
        : Optional.empty();
  }

  @Override
  public Optional<StorageHandler> storageHandler(
      String className, SessionState session, MetastoreAccess metastore) {
    return Optional.of(MetaHook.load(className, session, metastore));
  }
}
