-- DSPPGMREF, DSPDBR, the job scheduler and another tool's notes.

create table cl.program_references (
    whlib char(10), whpnam char(10), whfnam char(11), whlnam char(11), whotyp char(10), whfusg numeric(2) default 0,
    whtext char(50) default '', whspkg char(1) default 'P', whrfnm char(10) default ''
);
create table cl.file_relations (whrli char(10), whrfi char(10), whreli char(10), whrefi char(10), whtype char(1) default 'D');

-- Fills the command's outfile from a query. As on an IBM i, the rows say when they were listed.
create procedure cl.fill_outfile(cmd text, query text) language plpgsql as $$
declare
    name text := lower(split_part(cl.value(cmd, 'OUTFILE'), '/', 2));
begin
    if name is not null then
        execute format('drop table if exists pg_temp.%I', name);
        execute format('create temp table %I as select *, clock_timestamp()::text as whdttm from (%s) q order by random()', name, query);
    end if;
end $$;

create procedure cl.dsppgmref(cmd text) language plpgsql as $$
declare
    program text[] := string_to_array(cl.value(cmd, 'PGM'), '/');
    query text := format($q$select * from cl.program_references where whlib = %L and %L in ('*ALL', whpnam)
        and (whspkg = 'P' or %L)$q$, program[1], program[2], coalesce(cl.value(cmd, 'OBJTYPE'), '*PGM') <> '*PGM');
    any_found boolean;
begin
    execute format('select exists (%s)', query) into any_found;
    if not any_found then
        call cl.fail('CPF3033', format('Object %s in library %s of type PGM not found.', program[2], program[1]));
    end if;
    call cl.fill_outfile(cmd, query);
end $$;

create procedure cl.dspdbr(cmd text) language plpgsql as $$
declare
    file text[] := string_to_array(cl.value(cmd, 'FILE'), '/');
begin
    call cl.fill_outfile(cmd, format($q$select * from cl.file_relations where whrli = %L and %L in ('*ALL', whrfi)$q$, file[1], file[2]));
end $$;

create table qsys2.scheduled_job_info (
    scheduled_job_name text, command_string text, description text, frequency text default '*WEEKLY',
    scheduled_days text default '*ALL', scheduled_time time default '23:00', status text default 'SCHEDULED',
    scheduled_job_entry_number serial, next_submission_date date default current_date
);

insert into cl.program_references values
    ('DEPOT', 'STK100', 'CARRIER', 'DEPOT', '*FILE', 1, 'Move stock', 'P', 'CARRIERR'),
    ('DEPOT', 'STK100', 'SHPHDR', 'DEPOT', '*FILE', 5, 'Move stock', 'P', 'SHPHDR'),
    ('DEPOT', 'STK100', 'STKSRV', '*LIBL', '*SRVPGM', 0, 'Move stock', 'P', ''),
    ('DEPOT', 'STK100', 'QRNXIE', 'QSYS', '*SRVPGM', 0, 'Move stock', 'P', ''),
    ('DEPOT', 'STK900', 'STK100', '*LIBL', '*PGM', 0, 'Nightly stock run', 'P', ''),
    ('DEPOT', 'STK900', 'STK100', '*LIBL', '*PGM', 0, 'Nightly stock run', 'P', ''),
    ('DEPOT', 'STK900', '&NEXT', '*LIBL', '*PGM', 0, 'Nightly stock run', 'P', ''),
    ('DEPOT', 'STKSRV', 'SHPLIN', 'DEPOT', '*FILE', 1, 'Stock levels', 'V', 'SHPLIN'),
    ('DEPOT', 'TAXSRV', '', '', '', 0, 'Tax rates', 'V', '');
insert into cl.file_relations values
    ('DEPOT', 'CARRIER', 'DEPOT', 'CARRIERL1', 'D'),
    ('DEPOT', 'SHPHDR', 'DEPOT', 'OPEN_00001', 'D'),
    ('DEPOT', 'SHPHDR', 'DEPOT', 'SHPLIN', 'C'),
    ('DEPOT', 'SHPLIN', '', '', '');
insert into qsys2.scheduled_job_info values ('STOCKRUN', 'CALL PGM(DEPOT/STK900)', 'Nightly stock run');

create schema notes;
create table notes.mcp_knowledge (
    schema_name text, table_name text, column_name text, info_type text, knowledge_text text,
    knowledge_id serial, created_by text default 'QPGMR', created_at timestamp default now(), updated_at timestamp
);
