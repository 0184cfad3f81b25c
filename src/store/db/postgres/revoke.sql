-- Supabase grants every new table to the two roles of its public API. A game's id admits whoever has it,
-- so take those grants back, from whatever of ours this user owns.
DO $$ DECLARE granted record; BEGIN
    FOR granted IN
        SELECT DISTINCT relation.oid::regclass AS relation, grantee.rolname
        FROM pg_class AS relation
        CROSS JOIN aclexplode(relation.relacl) AS privilege
        JOIN pg_roles AS grantee ON grantee.oid = privilege.grantee
        WHERE starts_with(relation.relname, 'noughts_') AND pg_table_is_visible(relation.oid)
            AND pg_has_role(relation.relowner, 'USAGE')
            AND grantee.rolname IN ('anon', 'authenticated') AND grantee.oid <> relation.relowner
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %I CASCADE', granted.relation, granted.rolname);
    END LOOP;
END $$
