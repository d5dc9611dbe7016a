import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { Gate } from "@/components/accounts/gate";
import { ForgottenPassword } from "@/components/accounts/sign-in-forms";
import { canSendMail } from "@/lib/mail/mail";

export const metadata: Metadata = { title: "Reset your password", robots: { index: false } };
export const dynamic = "force-dynamic";

export default function ForgotPage(): ReactNode {
  return (
    <Gate title="Reset your password">
      {canSendMail() ? (
        <ForgottenPassword />
      ) : (
        <>
          <p>This portal sends no mail. Ask an administrator for a reset link.</p>
          <p className="text-muted">
            Whoever runs the server can also make one with <code>harvest-manager user reset</code>.
          </p>
        </>
      )}
      <p className="text-center">
        <Link href="/login" className="link">
          Back to sign-in
        </Link>
      </p>
    </Gate>
  );
}
