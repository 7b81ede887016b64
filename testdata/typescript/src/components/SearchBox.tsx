import { useEffect, useState } from "react";
import { ApiClient } from "@/api/client";

export const SearchBox = ({ api }: { api: ApiClient }) => {
  const [query, setQuery] = useState("");
  const [suggestions, setSuggestions] = useState<string[]>([]);
  useEffect(() => {
    void api.request<string[]>(`/suggest?q=${encodeURIComponent(query)}`).then(setSuggestions);
  }, [api, query]);
  return (
    <div role="search">
      <input value={query} onChange={(event) => setQuery(event.target.value)} />
      <ul>{suggestions.map((text) => <li key={text}>{text}</li>)}</ul>
    </div>
  );
};
