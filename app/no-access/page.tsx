import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Gate } from "@/components/accounts/gate";
import { LinkButton } from "@/components/ui/button";
import { pageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "No access", robots: { index: false } };

export default async function NoAccessPage(): Promise<ReactNode> {
  const { userId, name, role } = await pageActor();
  if (!userId) redirect("/login");
  if (role === "admin") redirect("/");

  const isWaiting = role === "visitor";
  return (
    <Gate
      title={isWaiting ? "Your account is waiting for a role" : "That page is for administrators"}
      description={`You are signed in as ${name}.`}
    >
      <p>
        {isWaiting
          ? "The administrators have been told. Once one of them gives you a role, it applies straight away."
          : "As a publisher you manage your organisations' repositories. Ask an administrator if you need more access."}
      </p>
      <LinkButton href={isWaiting ? "/" : "/repositories"} className="w-full">
        {isWaiting ? "Search the catalog" : "Go to your repositories"}
      </LinkButton>
    </Gate>
  );
}
