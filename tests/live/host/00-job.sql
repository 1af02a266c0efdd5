-- A job: its commands, its log and its library list. A library is a schema, and QTEMP is pg_temp.

create schema qsys2;
create schema systools;
create schema sysibm;
create schema cl;
alter database postgres set search_path = qsys2, sysibm, public;

create view sysibm.sysdummy1 as select 'Y'::char(1) as ibmreqd;

-- The value of a keyword in a command as the guard spells it, or null.
create function cl.value(cmd text, keyword text) returns text language sql as $$
    select substring(cmd from ' ' || keyword || '\(((?:''[^'']*''|\([^()]*\)|[^()''])*)\)')
$$;

create procedure cl.open_log() language sql as $$
    create temp table if not exists job_log (ordinal_position serial, message_id text, severity int, message_text text)
$$;

create procedure cl.log(id text, severity int, message text) language plpgsql as $$
begin
    insert into pg_temp.job_log (message_id, severity, message_text) values (id, severity, message);
end $$;

-- Ends a command at once, and undoes what it did.
create procedure cl.fail(id text, message text) language plpgsql as $$
begin
    raise exception using errcode = 'CL000', message = message, detail = id;
end $$;

-- Makes a command fail when it returns, and keeps what it did, as a compile keeps its listing.
create procedure cl.fail_later(id text, message text) language plpgsql as $$
begin
    call cl.log(id, 40, message);
    perform set_config('cl.failed', 'yes', true);
end $$;

-- Hands QSYS/NAME to cl.name. As on an IBM i, the cause of a failure is only in the job log.
create procedure qsys2.qcmdexc(cmd text) language plpgsql as $$
declare
    name text := lower(substring(cmd from '^QSYS/(\w+)'));
    id text;
begin
    call cl.open_log();
    begin
        if to_regproc('cl.' || name) is null then
            call cl.fail('CPD0030', format('Command %s in library QSYS not found.', upper(name)));
        end if;
        execute format('call cl.%I($1)', name) using cmd;
    exception when sqlstate 'CL000' then
        get stacked diagnostics id = pg_exception_detail;
        call cl.fail_later(id, sqlerrm);
    end;
    if current_setting('cl.failed', true) = 'yes' then
        commit;
        raise exception using errcode = '38501', message = 'SQL0443 - Trigger program or external routine detected an error.';
    end if;
end $$;

create function qsys2.joblog_info(job_name text)
returns table (ordinal_position int, message_id text, severity int, message_text text, message_second_level_text text)
language plpgsql as $$
begin
    call cl.open_log();
    return query select log.*, null::text from pg_temp.job_log log;
end $$;

create function cl.library_list() returns text[] language sql as $$
    select current_schemas(false)::text[]
$$;

create procedure cl.set_library_list(libraries text[]) language sql as $$
    select set_config('search_path', string_agg(quote_ident(library), ','), false) from unnest(libraries) library
$$;

create procedure cl.addlible(cmd text) language plpgsql as $$
declare
    library text := lower(cl.value(cmd, 'LIB'));
begin
    if library = 'qtemp' or library = any(cl.library_list()) then
        call cl.fail('CPF2103', format('Library %s already exists in library list.', upper(library)));
    elsif to_regnamespace(quote_ident(library)) is null then
        call cl.fail('CPF2110', format('Library %s not found.', upper(library)));
    end if;
    call cl.set_library_list(case cl.value(cmd, 'POSITION')
        when '*LAST' then cl.library_list() || library else library || cl.library_list() end);
end $$;

create procedure cl.rmvlible(cmd text) language plpgsql as $$
declare
    library text := lower(cl.value(cmd, 'LIB'));
begin
    if library <> all(cl.library_list()) and library <> 'qtemp' then
        call cl.fail('CPF2104', format('Library %s not removed from the library list.', upper(library)));
    end if;
    call cl.set_library_list(array_remove(cl.library_list(), library));
end $$;
