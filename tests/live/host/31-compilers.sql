-- Scripted compilers. A line that holds `!! ID SEVERITY text` earns that message.

-- What was made, and with which library list.
create table cl.made (object text, library_list text[], command text);

create procedure cl.crtsrcpf(cmd text) language sql as $$ select $$;

create procedure cl.addpfm(cmd text) language sql as $$
    insert into cl.members (library, file, member, type)
    values (cl.library('QTEMP'), split_part(cl.value(cmd, 'FILE'), '/', 2), cl.value(cmd, 'MBR'), cl.value(cmd, 'SRCTYPE'))
$$;

create function cl.file_event(id int, line int, name text) returns text language sql as $$
    select format('FILEID     0 %s %s %s %s 20240101120000 0', to_char(id, 'FM000'), to_char(line, 'FM000000'), to_char(length(name), 'FM000'), name)
$$;

create function cl.error_event(id int, line int, source text) returns text language sql as $$
    select format('ERROR      0 %s 1 %s %2$s 001 %2$s 002 %s S %s %s %s', id, line, part[1], part[2], length(part[3]), part[3])
    from regexp_match(source, '!! (\w+) (\d+) (.*)') part where part is not null
$$;

-- Adds a member's events, and its lines with those of its copy members in their places.
create procedure cl.read_source(place text, name text, at int, checks boolean, inout events text[], inout flat text[])
language plpgsql as $$
declare
    id int := 1 + (select count(*) from unnest(events) event where event like 'FILEID%');
    parts text[] := string_to_array(case when place like '%/%' then place else '/' || place end, '/');
    source cl.members;
    copy text[];
begin
    select * into source from cl.members where file = parts[2] and member = name
        and (library = cl.library(parts[1]) or parts[1] = '' and lower(library) = any(cl.library_list()));
    if not found then
        if at = 0 then
            call cl.fail('CPF9815', format('Member %s not found.', name));
        end if;
        events := events || cl.error_event(1, at, '!! RNF0273 40 The copy member was not found.');
        return;
    end if;
    events := events || cl.file_event(id, at, format('%s/%s(%s)', regexp_replace(source.library, '^QTEMP\d+', 'QTEMP'), source.file, name));
    for number in 1 .. cardinality(source.lines) loop
        flat := flat || source.lines[number];
        events := array_remove(events || case when checks then cl.error_event(id, number, source.lines[number]) end, null);
        copy := regexp_match(upper(source.lines[number]), '/(?:COPY|INCLUDE) +(\S+),(\S+)');
        if copy is not null then
            call cl.read_source(copy[1], copy[2], number, checks, events, flat);
        end if;
    end loop;
    events := events || format('FILEEND    0 %s %s', id, cardinality(source.lines));
end $$;

create procedure cl.end_compile(cmd text, object text, fails boolean) language plpgsql as $$
begin
    if fails then
        call cl.fail_later('RNS9310', 'Compilation failed.');
    else
        insert into cl.made values (object, cl.library_list(), cmd);
    end if;
end $$;

-- The precompiler adds 20 lines after the first, and 3 after each SQL statement.
create procedure cl.compile(cmd text, keyword text) language plpgsql as $$
declare
    object text[] := string_to_array(cl.value(cmd, keyword), '/');
    events text[] := '{}';
    flat text[] := '{}';
    errors text[] := '{}';
    added int := 0;
begin
    call cl.read_source(cl.value(cmd, 'SRCFILE'), coalesce(cl.value(cmd, 'SRCMBR'), object[2]), 0, keyword <> 'OBJ', events, flat);
    if keyword = 'OBJ' then
        events := cl.file_event(999, 0, 'QTEMP/QSQLPRE(X)') || events
            || array['PROCESSOR  0 999 1', cl.file_event(999, 0, 'QTEMP/QSQLTEMP1(X)'), cl.file_event(1, 0, 'QTEMP/QSQLPRE(X)')];
        for number in 1 .. cardinality(flat) loop
            errors := array_remove(errors || cl.error_event(1, number + added, flat[number]), null);
            if number = 1 then
                events := events || 'EXPANSION  0 001 0 0 999 2 21'::text;
                added := 20;
            elsif flat[number] ilike '%exec sql%' then
                events := events || format('EXPANSION  0 001 %s %1$s 999 %s %s', number, number + added + 1, number + added + 3);
                added := added + 3;
            end if;
        end loop;
        events := events || array['FILEEND    0 001 ' || cardinality(flat), 'PROCESSOR  0 000 1', cl.file_event(1, 0, 'QTEMP/QSQLTEMP1(X)')] || errors;
    end if;
    if cl.value(cmd, 'OPTION') like '%*EVENTF%' then
        insert into cl.members (library, file, member, lines, updated)
        values (cl.library(object[1]), 'EVFEVENT', object[2], array['TIMESTAMP  0 ' || clock_timestamp(), 'PROCESSOR  0 000 1'] || events, null)
        on conflict (library, file, member) do update set lines = excluded.lines;
    end if;
    call cl.end_compile(cmd, cl.value(cmd, keyword), array_to_string(events, ' ') ~ ' S [2-9]0 ');
end $$;

create procedure cl.crtbndrpg(cmd text) language sql as $$ call cl.compile(cmd, 'PGM') $$;
create procedure cl.crtbndcl(cmd text) language sql as $$ call cl.compile(cmd, 'PGM') $$;
create procedure cl.crtrpgmod(cmd text) language sql as $$ call cl.compile(cmd, 'MODULE') $$;
create procedure cl.crtsqlrpgi(cmd text) language sql as $$ call cl.compile(cmd, 'OBJ') $$;

-- It writes a listing and no events.
create procedure cl.crtclpgm(cmd text) language plpgsql as $$
declare
    events text[] := '{}';
    flat text[] := '{}';
    listing text;
begin
    if cl.value(cmd, 'OPTION') like '%*EVENTF%' then
        call cl.fail('CPD0084', '*EVENTF not valid for parameter OPTION.');
    end if;
    call cl.read_source(cl.value(cmd, 'SRCFILE'), cl.value(cmd, 'SRCMBR'), 0, false, events, flat);
    select string_agg(format('%6s00- %s', number, replace(line, '!!', E'\n*')), E'\n' order by number) into listing
    from unnest(flat) with ordinality as lines (line, number);
    insert into cl.spooled (name, lines) values (split_part(cl.value(cmd, 'PGM'), '/', 2), string_to_array(listing, E'\n'));
    call cl.end_compile(cmd, cl.value(cmd, 'PGM'), listing ~ '\* \w+ [2-9]0 ');
end $$;
